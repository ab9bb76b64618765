//! Logical lines in each family of languages. In every sample, `§` marks by hand where a statement starts.

use crate::count::Language;
use crate::count::scan;

/// Checks `marked` as written, and with each `¶`, a line break that is only layout, as a space.
fn check(language: &str, marked: &str) {
    let language = Language::from_name(language).unwrap();
    for gap in ["\n    ", "\r\n\n  ", " "] {
        let expected = marked.replace('¶', gap);
        let mut found = expected.replace('§', "");
        for statement in scan::outline_with_cells(language, found.as_bytes()).statements.iter().rev() {
            found.insert(statement.bytes.start, '§');
        }
        assert_eq!(found, expected, "{language}");
    }
}

#[test]
fn semicolon_languages() {
    check("C", "§#if A\n§#define B \\\n 1;\n#endif\n§int f()¶{¶§for (i = 0;¶i < 3; i++)¶§g(i);¶§return 0;¶}");
    check("C", "§int t[][2] = {¶{1, 2},¶{3, 4}¶};¶§enum e {¶A,¶B¶};¶§if (a) {¶§b();¶} else¶§if (c)¶§d();");
    check("C++", "§switch (a) {¶§case A::B:¶§f({1, 2});¶§default:¶§break;¶}");
    check("Java", "§@A({1})¶class B {¶§void f() {¶§g(() -> {¶§h();¶},¶2);¶}¶}");
    check("C#", "§int A {¶get;¶set;¶}¶§var b = new B {¶C = 1,¶D = 2¶};");
    check("Nix", "§a = let¶§b = ''c; ${d}'';¶§in b;");
    check("Perl", "§my %h = (a => {¶b => 1¶});¶§if ($h{a}) {¶§print @{$x};¶}");
}

#[test]
fn rust() {
    check("Rust", "§use {a,¶b::{c, d}};¶§#[derive(A)]¶pub struct S {¶§a: M<u8, u8>,¶§b: [u8; 2],¶}");
    check("Rust", "§a! {¶b: 1¶}¶§fn c() {¶§S {¶#[cfg(d)]¶e: 1,¶}¶}");
    check("Rust", "§impl A for B {}¶§fn f() -> S {¶§match a {¶§1 => {¶b¶}¶§_ => c,¶}¶§S { a,¶b }¶}");
}

#[test]
fn languages_whose_lines_end_statements() {
    check(
        "JavaScript",
        "§const a = {¶b: 1,¶c() {¶§d()¶}¶}\n§e¶.f(x => {¶§g(x)¶})¶.h()\n§i++\n§j = k ?¶1 :¶2",
    );
    check("TypeScript", "§@A()¶class B¶extends C {\n§d: Array<E>\n§f(): void {¶§return¶}\n}");
    check("TSX", "§const a = (¶§<ul>¶{b.map(c => §<li key={c}>It's; {c}</li>)}¶</ul>¶)\n§d()");
    check(
        "Go",
        "§package p\nimport (\n§\"a\"\n§\"b\"\n)\n§func f() {¶§for i := 0; i < n; i++ {¶§g(T{¶a: 1,¶})¶}\n§i++\n}",
    );
    check("Kotlin", "§import a.*\n§fun f() =¶b¶.map {¶§it + 1¶}¶?: c\n§val d = 1");
    check("Swift", "§switch a {\n§case .b:¶§c()\n§default:¶§d(1,¶2)\n}");
    check("Scala", "§case class A(b: Int)¶extends B\n§val c = d match {¶§case 1 =>¶2¶}");
}

#[test]
fn indentation_languages() {
    check(
        "Python",
        "§@a(1)\nasync def f(b: int,¶c):\n  'Doc.'\n  §if b[1:]:¶§c = {¶1: 2¶}; §d()\n  else:¶§pass",
    );
    check(
        "Haskell",
        "§f :: A¶-> B\n§f a = do\n  §b <- g\n    a\n  §let c = 1\n      §d = 2\n  §pure c\n  where §g = h",
    );
    check("Haskell", "§data A = B¶§| C\n§f a¶§| a || b = [c | c <- d]¶§| e = \\case §1 -> in'");
    check("Haskell", "§f = if a¶then §do¶g¶else §h (case i of §J -> k)¶§| l = m");
    check("Elm", "§type alias A =¶{ §b : ( C, D )¶, §e : {}¶}\n§f = { b = 1, e = {} }");
    check("Elm", "§f a =¶let¶§b = { a | c = 1 }¶in¶§if b then¶§1¶else §if d then¶§-2¶else¶§[ 3 ]\n§g = 1");
}

#[test]
fn keyword_block_languages() {
    check("Ruby", "§a.each do |b|¶§c(b,¶d: { e: 1 })¶end\n§f¶.map { |g|¶§g¶}\n§if h then¶§i¶else¶§j¶end");
    check("Lua", "§f({ a = function(b)¶§return b¶end,\n c = 1,\n d = 2 })\n§if e then¶§g()¶end");
    check("Elixir", "§def f(a) do¶§a¶|> map(fn §b ->¶b¶end)¶end");
    check("Shell", "§if a;¶then¶§b |¶c;¶fi\n§case $d in\n§e)¶§f ${g};;\nesac");
    check("Pascal", "§if a then¶begin¶§b := 1;¶§c(2)¶end¶else¶§d;");
    check(
        "SQL",
        "§CREATE TABLE a (¶§b INT,¶§c DECIMAL(1, 2) ON DELETE x¶);¶§SELECT b,¶c¶FROM a¶§WHERE b = 1;",
    );
    check("SQL", "§CREATE FUNCTION f() AS $f$¶§SELECT $$it's; select$$;¶§DELETE FROM a¶$f$;¶§SELECT 1;");
    check("COBOL", "§A.¶§EXEC CICS READ END-EXEC¶§IF B¶§CONTINUE¶END-IF.¶§EXIT PERFORM.");
    check("Julia", "§try\n§a\n§catch e\n§\"b\"\nend");
    check("Smalltalk", "§Object subclass: A [¶§b [¶| c |¶§c := $].¶§^c¶]¶§d [¶§^1¶]¶]");
    check("Erlang", "§f(A) ->¶g(A, 1.5),¶§ok.\n§h() -> {1,¶2}.");
}

#[test]
fn lisps() {
    check("Clojure", "§(ns a)¶§(defn f [b]¶§(let [c (g b)]¶§(h (i c))¶§(j \\()))");
    check("Scheme", "§(define (f a)¶§(let ((b 1))¶§(if (g b)¶§(h)¶§(when c §(i)))))¶§(define d (j))");
}

#[test]
fn pages_and_styles() {
    check("HTML", "§<p class=\"a\">¶Text §<b>c</b>¶</p>¶§<script>§a();¶§b()</script>");
    check("Jinja2", "§{% for a in b %}¶§<i>{{ a }}</i>¶{% endfor %}");
    check("CSS", "§a,¶b {¶§color: red;¶§background: url(data:a;b)¶}");
    check("Sass", "§.a-#{$b} {¶§c: d;¶§&:e {¶§f: g;¶}¶}");
}

#[test]
fn line_languages() {
    check("Dockerfile", "§FROM a\n§RUN b \\\n  && c\n");
}
