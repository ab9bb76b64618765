//! Rust's lines, statements and inline tests, against syn's parse and against cases worked by hand.
//!
//! The comparison reads this project's `src`, or the directory in `SEE_ESTIMATE_RUST_SOURCES`.

use crate::count::Language;
use crate::count::scan::{self, Scan};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

fn rust() -> Language {
    Language::from_name("Rust").unwrap()
}

/// What syn finds, by byte position.
#[derive(Default)]
struct Parse {
    /// Where each statement starts, with its attributes.
    starts: BTreeSet<usize>,
    /// syn does not parse inside macros.
    macros: Vec<Range<usize>>,
    tests: Vec<Range<usize>>,
}

impl Parse {
    fn count(&mut self, node: &impl Spanned) {
        self.starts.insert(node.span().byte_range().start);
    }

    /// A formatter adds and drops the braces around the one statement of an arm or a closure.
    fn merge_sole_statement(&mut self, body: &syn::Expr) {
        if let syn::Expr::Block(body) = body
            && let [sole] = &body.block.stmts[..]
        {
            self.starts.remove(&sole.span().byte_range().start);
        }
    }

    fn note_test(&mut self, attributes: &[syn::Attribute], node: &impl Spanned) {
        let is_test = |attribute: &syn::Attribute| match &attribute.meta {
            syn::Meta::List(list) if list.path.is_ident("cfg") => {
                let predicate = list.tokens.to_string().replace(' ', "");
                let is_all = predicate.starts_with("all(") && !predicate.contains("any(");
                predicate == "test"
                    || predicate.starts_with("all(test,")
                    || (is_all && predicate.ends_with(",test)"))
            }
            meta => {
                meta.path().segments.last().is_some_and(|last| last.ident == "test" || last.ident == "bench")
            }
        };
        self.tests.extend(attributes.iter().any(is_test).then(|| node.span().byte_range()));
    }
}

impl<'a> Visit<'a> for Parse {
    fn visit_item(&mut self, item: &'a syn::Item) {
        self.count(item);
        match item {
            syn::Item::Struct(syn::ItemStruct { fields: syn::Fields::Named(fields), .. })
            | syn::Item::Union(syn::ItemUnion { fields, .. }) => {
                fields.named.iter().for_each(|field| self.count(field))
            }
            syn::Item::Enum(item) => item.variants.iter().for_each(|variant| self.count(variant)),
            syn::Item::Impl(item) => item.items.iter().for_each(|item| self.count(item)),
            syn::Item::Trait(item) => item.items.iter().for_each(|item| self.count(item)),
            syn::Item::ForeignMod(item) => item.items.iter().for_each(|item| self.count(item)),
            _ => {}
        }
        if let syn::Item::Mod(syn::ItemMod { attrs, .. })
        | syn::Item::Fn(syn::ItemFn { attrs, .. })
        | syn::Item::Use(syn::ItemUse { attrs, .. })
        | syn::Item::Impl(syn::ItemImpl { attrs, .. })
        | syn::Item::Struct(syn::ItemStruct { attrs, .. })
        | syn::Item::Enum(syn::ItemEnum { attrs, .. })
        | syn::Item::Const(syn::ItemConst { attrs, .. })
        | syn::Item::Static(syn::ItemStatic { attrs, .. })
        | syn::Item::Macro(syn::ItemMacro { attrs, .. }) = item
        {
            self.note_test(attrs, item);
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, function: &'a syn::ImplItemFn) {
        self.note_test(&function.attrs, function);
        visit::visit_impl_item_fn(self, function);
    }

    fn visit_stmt(&mut self, statement: &'a syn::Stmt) {
        if !matches!(statement, syn::Stmt::Expr(syn::Expr::Block(block), _) if block.attrs.is_empty()) {
            self.count(statement);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        self.count(arm);
        visit::visit_arm(self, arm);
        self.merge_sole_statement(&arm.body);
    }

    fn visit_expr_closure(&mut self, closure: &'a syn::ExprClosure) {
        visit::visit_expr_closure(self, closure);
        self.merge_sole_statement(&closure.body);
    }

    fn visit_expr_if(&mut self, choice: &'a syn::ExprIf) {
        if let Some((_, otherwise)) = &choice.else_branch
            && let syn::Expr::If(next) = &**otherwise
        {
            self.count(next);
        }
        visit::visit_expr_if(self, choice);
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        self.macros.push(call.delimiter.span().join().byte_range());
    }

    fn visit_attribute(&mut self, attribute: &'a syn::Attribute) {
        if matches!(attribute.style, syn::AttrStyle::Inner(_)) && !attribute.path().is_ident("doc") {
            self.count(attribute);
        }
    }
}

/// Statements that both find, that only one finds, and that only one takes for a test.
#[derive(Debug, Default)]
struct Agreement {
    both: usize,
    only_one: usize,
    other_role: usize,
    /// Files in which the same lines have code, and files in which they do not.
    same_lines: usize,
    other_lines: usize,
}

/// Collects the numbers of the lines that have a token. To this lexer a doc comment is tokens too.
fn token_lines(tokens: TokenStream, source: &str, lines: &mut BTreeSet<usize>) {
    for token in tokens {
        let span = token.span();
        match token {
            _ if ["//", "/*"].iter().any(|opener| source[span.byte_range()].starts_with(opener)) => {}
            TokenTree::Group(group) => {
                lines.extend([span.start().line, span.end().line]);
                token_lines(group.stream(), source, lines);
            }
            _ => lines.extend(span.start().line..=span.end().line),
        }
    }
}

fn compare_lines(name: &str, source: &str, agreement: &mut Agreement) {
    let Ok(tokens) = source.parse() else { return };
    let mut expected = BTreeSet::new();
    token_lines(tokens, source, &mut expected);
    let classes = super::classes(rust(), source.as_bytes());
    let found = (1..).zip(classes.chars()).filter(|(_, class)| *class == 'c').map(|(line, _)| line).collect();
    match expected.symmetric_difference(&found).next() {
        None => agreement.same_lines += 1,
        Some(line) => {
            agreement.other_lines += 1;
            println!("{name}:{line}: class");
        }
    }
}

fn compare_statements(name: &str, source: &str, agreement: &mut Agreement) {
    let outline = scan::outline_with_cells(rust(), source.as_bytes());
    // To syn a doc comment is an attribute, and so the start of its item.
    let mut bare = source.as_bytes().to_vec();
    outline.comments.iter().for_each(|comment| bare[comment.clone()].fill(b' '));
    let Ok(file) = syn::parse_file(std::str::from_utf8(&bare).unwrap()) else { return };
    let mut parse = Parse::default();
    parse.visit_file(&file);
    parse.note_test(&file.attrs, &file);
    let is_in = |spans: &[Range<usize>], at| spans.iter().any(|span| span.contains(&at));
    let report = |at: usize, what| println!("{name}: {what}: {}", source[at..].lines().next().unwrap_or(""));
    for statement in
        outline.statements.iter().filter(|statement| !is_in(&parse.macros, statement.bytes.start))
    {
        let at = statement.bytes.start;
        if !parse.starts.remove(&at) {
            agreement.only_one += 1;
            report(at, "only ours");
        } else if statement.test == is_in(&parse.tests, at) {
            agreement.both += 1;
        } else {
            agreement.other_role += 1;
            report(at, "role");
        }
    }
    agreement.only_one += parse.starts.len();
    parse.starts.iter().for_each(|&at| report(at, "only syn"));
    proc_macro2::extra::invalidate_current_thread_spans();
}

#[test]
fn lines_and_statements_agree_with_syn() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/src/count");
    let root = std::env::var("SEE_ESTIMATE_RUST_SOURCES").unwrap_or(own.to_owned());
    let mut agreement = Agreement::default();
    for entry in walkdir::WalkDir::new(root).into_iter().flatten() {
        let name = entry.path().to_string_lossy();
        if let Some(Ok(source)) = name.ends_with(".rs").then(|| std::fs::read_to_string(entry.path())) {
            compare_lines(&name, &source, &mut agreement);
            compare_statements(&name, &source, &mut agreement);
        }
    }
    println!("{agreement:?}");
    assert!(agreement.same_lines >= 199 * agreement.other_lines, "{agreement:?}");
    assert!(agreement.both > 100 * (agreement.only_one + agreement.other_role), "{agreement:?}");
}

/// Lines of production code and of test code.
fn code_by_role(source: &str) -> (u64, u64) {
    let parts = scan::scan(rust(), source.as_bytes()).parts;
    let code = |test| parts.iter().filter(|part| part.test == test).map(|part| part.lines.code).sum();
    (code(false), code(true))
}

#[test]
fn a_test_item_ends_where_its_syntax_does() {
    assert_eq!(
        code_by_role("fn a() {}\n#[cfg(test)]\nmod t {\n const B: char = '}';\n}\nfn c() {}\n"),
        (2, 4)
    );
    assert_eq!(code_by_role("#[cfg(test)]\nuse a::{b, c};\nfn d() {}\n"), (1, 2));
    assert_eq!(code_by_role("struct S {\n #[cfg(test)]\n a: u8,\n b: u8,\n}\n"), (3, 2));
    assert_eq!(
        code_by_role("#[inline]\n#[tokio::test(start_paused = true)]\nasync fn t<A, B>() {\n}\n"),
        (0, 4)
    );
    assert_eq!(code_by_role("#![cfg(test)]\nfn a() {}\n"), (0, 2));
}

#[test]
fn only_predicates_that_need_a_test_build_make_tests() {
    let is_test = |predicate| code_by_role(&format!("#[cfg({predicate})]\nfn a() {{}}\n")).1 > 0;
    assert!(
        ["test", "all(unix, test)", "all(any(a, b), all(test))", "any(test, doctest)"]
            .into_iter()
            .all(is_test)
    );
    assert!(
        !["not(test)", "any(test, unix)", "feature = \"test\"", "all(not(test))"].into_iter().any(is_test)
    );
    assert_eq!(
        code_by_role("// #[test]\nconst A: &str = \"#[test]\";\n#[cfg_attr(test, a)]\nfn b() {}\n"),
        (3, 0)
    );
}

#[test]
fn test_modules_in_other_files_are_named() {
    let source = "mod real;\n#[cfg(test)] mod tests;\nmod a { #[cfg(test)] pub mod b; }\n\
                  #[cfg(test)] mod c { mod d; }\n#[path = \"x/y.rs\"]\n#[cfg(test)]\nmod e;\nmod last;\n";
    let Scan { test_modules, test_module_paths, .. } = scan::scan(rust(), source.as_bytes());
    assert_eq!(test_modules, ["tests", "a/b", "c/d"]);
    assert_eq!(test_module_paths, ["x/y.rs"]);
}
