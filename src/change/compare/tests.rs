//! Pairs of texts, with the logical lines added, modified and deleted between them worked out by hand.

use super::{Fate, Pair, compare};
use crate::count::Language;
use crate::syntax::Code;

fn amounts(language: &str, files: &[(&str, &str)]) -> [usize; 3] {
    let code = |text: &str| Code::read(Language::from_name(language).unwrap(), text.into());
    let mut pairs: Vec<_> = files.iter().map(|(old, new)| Pair::new(code(old), code(new))).collect();
    compare(&mut pairs.iter_mut().collect::<Vec<_>>());
    let count = |side: fn(&Pair) -> &super::Side, wanted: fn(&Fate) -> bool| {
        let units = pairs.iter().flat_map(|pair| side(pair).code.units.iter().zip(&side(pair).fates));
        units.filter(|(unit, fate)| unit.counts && wanted(fate)).count()
    };
    [
        count(|pair| &pair.new, |fate| *fate == Fate::Unmatched),
        count(|pair| &pair.new, |fate| matches!(fate, Fate::Edited(_) | Fate::Displaced)),
        count(|pair| &pair.old, |fate| *fate == Fate::Unmatched),
    ]
}

#[track_caller]
fn check(expected: [usize; 3], cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().map(|&(language, old, new)| (old, new, amounts(language, &[(old, new)])));
    let wrong: Vec<_> = wrong.filter(|(.., found)| *found != expected).collect();
    assert!(wrong.is_empty(), "expected {expected:?}: {wrong:#?}");
}

#[test]
fn what_formatters_change_is_free() {
    check(
        [0, 0, 0],
        &[
            ("Rust", "fn f(a:u8)->u8{g(a,1)}", "fn f(\n    a: u8,\n) -> u8 {\n    g(\n a,\n 1,\n )\n}\n"),
            (
                "Rust",
                "fn f() { match x { A => g(), B => h() } }",
                "fn f() { match x { A => { g() } | B => h(), } }",
            ),
            ("Rust", "fn f() { a.map(|x| { g(x) }).h(); }", "fn f() { a.map(|x| g(x)).h(); }"),
            ("Rust", "fn f() { if a { return 1 } b }", "fn f() { if a { return 1; } b }"),
            (
                "Rust",
                "use b::{y, x};\nuse a::{z};\nmod n;\nmod m;",
                "use a::z;\nuse b::x;\nuse b::y;\nmod m;\nmod n;",
            ),
            ("Rust", "fn f<T>(t: T) where T: A {}", "fn f<T>(t: T)\nwhere\n    T: A,\n{\n}"),
            (
                "JavaScript",
                "var a = {'k': 'it\\'s', n: .50}\nf(x => x)\n",
                "var a = { k: \"it's\", n: 0.5 };\nf((x) => x);\n",
            ),
            (
                "JavaScript",
                "x = a && b || c % 2 + 1; y = new A",
                "x = (a && b) || (c % 2) + 1;\ny = new A();",
            ),
            (
                "TypeScript",
                "type A = 1 | 2\ninterface B { a: 1, b: 2 }",
                "type A =\n  | 1\n  | 2;\ninterface B {\n  a: 1;\n  b: 2;\n}",
            ),
            (
                "Python",
                "if (a and\n  b):\n  x = u'a' + \\\n   c\n",
                "if a and b:\n    x = (\n        \"a\"\n        + c\n    )\n",
            ),
            (
                "Python",
                "from a import (c, b)\nimport z\nif a: b = 0XFF\n",
                "import z\nfrom a import b, c\nif a:\n    b = 0xFF\n",
            ),
            ("Python", "s = '''a\r\nb'''\r\n", "s = \"\"\"a\nb\"\"\"\n"),
            (
                "C",
                "void f() { if (a) g(); else h(); }",
                "void f()\n{\n  if (a) {\n    g();\n  } else {\n    h();\n  }\n}",
            ),
            ("TSX", "function f() { return (\n<X a={b} />\n) }", "function f() { return <X a={b} />; }"),
            ("TypeScript", "interface A {\n(): B\n(c: C): B\n}", "interface A {\n(): B;\n(c: C): B;\n}"),
            ("JavaScript", "a = Symbol.for('a')\nb = 1", "a = Symbol.for(\"a\");\nb = 1;"),
            ("Rust", "fn f() { let a = || b(); c() }", "fn f() { let a = || { b() }; c() }"),
            ("Rust", "fn f() { a?.b.0.1; }", "fn f() { a?\n.b\n.0\n.1; }"),
            (
                "Rust",
                "fn f() { g(|| if a { b } else { c }, || d::<E, F>()); }",
                "fn f() { g(|| { if a { b } else { c } }, || { d::<E, F>() }); }",
            ),
            ("Rust", "use a::{B, import};", "use a::{import, B};"),
            ("JavaScript", "f(async x => x)", "f(async (x) => x);"),
            ("Python", "a = br'x' + '\\xA6'\n", "a = rb\"x\" + \"\\xa6\"\n"),
            ("Rust", "fn f() { A::of(|b| (c && d) || b); }", "fn f() { A::of(|b| { (c && d) || b },); }"),
            (
                "Rust",
                "fn f() { match x { A => return (a, b), } }",
                "fn f() { match x { A => { return (a, b) } } }",
            ),
            ("CSS", "a{color:#FFF;margin:.5em}", "a {\n  color: #fff;\n  margin: 0.5em;\n}"),
            ("Ruby", "def f\nif a\nb 'x'\nend\nend\n", "def f\n  if a\n    b \"x\"\n  end\nend\n"),
            ("Go", "package p\nimport (\n\"b\"\n\"a\"\n)\n", "package p\nimport (\n\t\"a\"\n\t\"b\"\n)\n"),
        ],
    );
}

#[test]
fn a_small_change_of_meaning_is_one_modified_line() {
    check(
        [0, 1, 0],
        &[
            ("Rust", "fn f() { g(\"a b\"); }", "fn f() { g(\"a  b\"); }"),
            ("Rust", "fn f() { x = (a + b) * c; }", "fn f() { x = a + b * c; }"),
            ("Rust", "fn f() { x = a - (b - c); }", "fn f() { x = a - b - c; }"),
            ("Rust", "fn f() { a(); g(); }", "fn f() { a(); g() }"),
            ("Rust", "fn f() { a(); b(); c(); }", "fn f() { b(); a(); c(); }"),
            ("Rust", "fn f() { a(|| { b(); c(); }).d(); }", "fn f() { a(|| { b(); c(); }).e(); }"),
            ("Rust", "use a::{b, c};", "use a::{b, c, d};"),
            ("C", "void f() { if (a) { g(); } h(); }", "void f() { if (a) { g(); h(); } }"),
            ("C", "void f() { if (a & b == c) g(); }", "void f() { if ((a & b) == c) g(); }"),
            ("C", "char *s = 'a';", "char *s = \"a\";"),
            ("C", "void f() { switch (a) { case 1: g(); } }", "void f() { switch (a) { case 2: g(); } }"),
            ("JavaScript", "x = !(a && b);", "x = !a && b;"),
            ("JavaScript", "x = (await a).b;", "x = await a.b;"),
            ("JavaScript", "import a from 'm';", "import { a } from 'm';"),
            ("JavaScript", "f({ a });", "f(a);"),
            ("Python", "for a in b:\n    f(a)\n    g()\n", "for a in b:\n    f(a)\ng()\n"),
            (
                "Python",
                "class A:\n    x = 1\n    def f(s):\n        g()\n",
                "class A:\n    x = 1\ndef f(s):\n    g()\n",
            ),
            ("Python", "x = (a,)\n", "x = (a)\n"),
            ("Python", "f((a, b))\n", "f(a, b)\n"),
            ("Python", "x = 1.0\n", "x = 1\n"),
            ("Python", "x = f'{a}'\n", "x = '{a}'\n"),
            ("Python", "a = 1\nb = a\n", "b = a\na = 1\n"),
            ("Ruby", "if a\n  b\nend\nc\n", "if a\n  b\n  c\nend\n"),
            ("Shell", "echo \"$a\"\n", "echo '$a'\n"),
            ("CSS", "a .b { top: 0; }", "a.b { top: 0; }"),
        ],
    );
}

#[test]
fn a_new_statement_leaves_its_neighbours_alone() {
    check(
        [1, 0, 0],
        &[
            ("Rust", "fn f() { a(|| { b(); c(); }).d(); }", "fn f() { a(|| { b(); c(); e(); }).d(); }"),
            ("Rust", "fn f() { a(); b(); }", "fn f() { if c { a(); b(); } }"),
            (
                "Java",
                "class A { void f() { if (a) { b(); } else { c(); } } }",
                "class A { void f() { if (a) { b(); d(); } else { c(); } } }",
            ),
            ("Python", "if a:\n    b()\nelse:\n    c()\n", "if a:\n    b()\n    d()\nelse:\n    c()\n"),
            ("Ruby", "def f\n  a\nend\n", "def f\n  a\n  b\nend\n"),
        ],
    );
}

#[test]
fn definitions_move_for_free_and_an_edit_on_the_way_costs_only_itself() {
    let [f, g] = ["f", "g"]
        .map(|name| format!("fn {name}(x: u8) -> u8 {{ let y = x + 1; log(y); {name}_done(y) }}\n"));
    assert_eq!(amounts("Rust", &[(&format!("{f}{g}"), &format!("{g}{f}"))]), [0, 0, 0]);
    assert_eq!(amounts("Rust", &[(&format!("{f}{g}"), &g), ("", &f)]), [0, 0, 0]);
    assert_eq!(
        amounts(
            "Rust",
            &[(&format!("impl A {{ {f}{g} }} impl B {{ }}"), &format!("impl A {{ {g} }} impl B {{ {f} }}"))]
        ),
        [0, 0, 0]
    );
    assert_eq!(amounts("Rust", &[(&format!("{f}{g}"), &g), ("", &format!("pub(crate) {f}"))]), [0, 0, 0]);
    assert_eq!(amounts("Rust", &[(&format!("{f}{g}"), &g), ("", &f.replace("+ 1", "+ 2"))]), [0, 1, 0]);
    assert_eq!(amounts("Rust", &[(&f, &f), ("", &f)]), [4, 0, 0], "a copy is not a move");
}

#[test]
fn any_text_is_the_same_as_itself_and_none_is_a_crash() {
    let pieces = "( ) { } [ ] ; , \n \n\t \\\n \" ' ` # @ . 1 a if else end use import from class fn => | </ /* */ // : é".split(' ');
    let pieces: Vec<_> = pieces.chain([" ", " "]).collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let [old, new] = [(); 2].map(|()| {
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
        });
        for language in ["Rust", "TSX", "Python", "Ruby", "C", "Go", "HTML", "CSS", "Shell", "Haskell"] {
            assert_eq!(amounts(language, &[(&old, &old)]), [0, 0, 0], "{language}: {old:?}");
            amounts(language, &[(&old, &new), (&new, &old)]);
        }
    }
}
