//! The scanner on jumbled, deep and repetitive text.

use crate::count::{Language, Lines, scan};

/// Openers, closers and keywords of every kind, to be thrown together.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n\n", " ", " ", "  ", "a", "b1", "é", "\"", "'", "`", "\"\"\"", "'''", "\\", "/", "//", "/*", "*/",
    "#", "--", "{-", "-}", "(*", "*)", "{", "}", "(", ")", "[", "]", "[[", "]]", "[=[", ";", ",", ".", ":", "=", "=>",
    "<", ">", "</", "/>", "<a", "<<", "<<A", "A", "<<<", "${", "#{", "$(", "$", "@", "@{", "%", "%w", "~r", "?", "|", "r#", "R",
    "f", "s", "q", "if ", "case ", "else", "do ", "end", "function", "struct ", "pub ", "const ", "mod ", "#[test]",
    "#[cfg(test)]", "#![cfg(test)]", "#[", "<?php", "?>", "<script>", "</script>", "<style>", "<!--", "-->", "{%", "%}", "<%", "%>",
    "=begin", "=pod", "=cut", "---", "@doc ", "- ", "select ", "table ", "$$", "$a$", "{|", "|}", "if (",
];

fn jumble(random: &mut fastrand::Rng) -> String {
    (0..random.usize(..80)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn total(language: Language, text: &str) -> Lines {
    super::total(language, text.as_bytes())
}

#[test]
fn jumbles_keep_every_promise_in_every_language() {
    let mut random = fastrand::Rng::with_seed(1);
    for language in Language::all() {
        for text in (0..60).map(|_| jumble(&mut random)) {
            assert!(
                std::panic::catch_unwind(|| super::check(language, text.as_bytes())).is_ok(),
                "on {text:?}"
            );
        }
    }
}

#[test]
fn an_added_comment_never_changes_the_code() {
    let mut random = fastrand::Rng::with_seed(3);
    for (name, opener, sample) in [
        ("Rust", "//", include_str!("../lexer/strings.rs")),
        ("Python", "#", include_str!("../../../../.ci/checks/layouts.py")),
        ("Kotlin", "//", include_str!("../../../../tests/cases/nested_template.kt")),
        ("JavaScript", "//", include_str!("../../../../tests/cases/regex_opener.js")),
        ("Ruby", "#", include_str!("../../../../tests/cases/heredoc.rb")),
        ("Shell", "#", include_str!("../../../../tests/cases/hashes.sh")),
    ] {
        let language = Language::from_name(name).unwrap();
        let (before, outline) =
            (total(language, sample), scan::outline_with_cells(language, sample.as_bytes()));
        let is_inside =
            |at| outline.strings.iter().chain(&outline.comments).any(|span| span.start < at && at < span.end);
        let places: Vec<_> =
            sample.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| !is_inside(at)).collect();
        for _ in 0..40 {
            let (head, tail) = sample.split_at(places[random.usize(..places.len())]);
            let remark = jumble(&mut random).replace('\n', " ");
            let after = total(language, &format!("{head}{opener} {remark}\n{tail}"));
            assert_eq!(
                after,
                Lines { comments: before.comments + 1, ..before },
                "{name} {remark:?} before {tail:?}"
            );
        }
    }
}

#[test]
fn nesting_200_000_deep_is_counted() {
    for (name, level) in [
        ("JavaScript", "`${"),
        ("TSX", "<a b={"),
        ("Rust", "/*"),
        ("Rust", "#[cfg(all("),
        ("C", "if({"),
        ("Ruby", "\"#{"),
        ("Clojure", "(do "),
        ("JavaScript", "a)/"),
        ("OCaml", "(*{|"),
        ("Nix", "''${"),
        ("Haskell", "(do "),
        ("HTML", "<script "),
    ] {
        let lines = total(Language::from_name(name).unwrap(), &level.repeat(200_000));
        assert_eq!(lines.code + lines.comments, 1, "{name} {level}");
    }
}

/// Each opener on the first line once read all the lines below, which took minutes.
#[test]
fn many_openers_share_one_document() {
    for (name, opener) in [("YAML", "[|#"), ("PHP", "<?php <<<A ?>"), ("Shell", "<<B ")] {
        let text = format!("{}{}\nA\n", opener.repeat(30_000), "\n b".repeat(30_000));
        assert_eq!(total(Language::from_name(name).unwrap(), &text).code, 30_002, "{name}");
    }
}

#[test]
fn test_modules_cannot_multiply_a_long_name() {
    for length in [200, 20_000] {
        let text = format!("#[cfg(test)] mod {} {{ {} }}", "a".repeat(length), "mod b;".repeat(20_000));
        let modules = scan::scan(Language::from_name("Rust").unwrap(), text.as_bytes()).test_modules;
        assert!(modules.concat().len() < 1 << 20);
    }
}
