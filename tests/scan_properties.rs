//! What holds of the scanner for any text in any language.

use see_estimate::count::scan::{self, LineClass};
use see_estimate::count::{Language, Lines};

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
    let mut total = Lines::default();
    scan::scan(language, text.as_bytes()).parts.iter().for_each(|part| total += part.lines);
    total
}

/// Calls `check` on `rounds` jumbles in each language.
fn for_jumbles(seed: u64, rounds: usize, check: impl Fn(Language, &str)) {
    let mut random = fastrand::Rng::with_seed(seed);
    for language in Language::all() {
        (0..rounds).for_each(|_| check(language, &jumble(&mut random)));
    }
}

#[test]
fn the_classes_sum_to_the_lines_and_the_outline_agrees() {
    for_jumbles(1, 60, |language, text| {
        let lines = total(language, text);
        assert_eq!(
            lines.code + lines.comments + lines.blanks,
            text.lines().count() as u64,
            "{language} {text:?}"
        );
        let outline = scan::outline(language, text.as_bytes());
        let count = |class| outline.lines.iter().filter(|&&line| line == class).count() as u64;
        let outlined = Lines {
            code: count(LineClass::Code),
            comments: count(LineClass::Comment),
            blanks: count(LineClass::Blank),
            logical: outline.statements.len() as u64,
        };
        assert_eq!(lines, outlined, "{language} {text:?}");
    });
}

#[test]
fn positions_are_in_order_and_inside_the_text() {
    for_jumbles(2, 30, |language, text| {
        let outline = scan::outline(language, text.as_bytes());
        let statements = outline.statements.into_iter().map(|statement| statement.bytes).collect();
        for spans in [statements, outline.comments, outline.strings] {
            assert!(
                spans.iter().all(|span| span.start < span.end && span.end <= text.len()),
                "{language} {text:?}"
            );
            assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{language} {text:?}");
        }
    });
}

#[test]
fn an_added_comment_never_changes_the_code() {
    let mut random = fastrand::Rng::with_seed(3);
    for (name, opener, sample) in [
        ("Rust", "//", include_str!("../src/count/scan/lexer/strings.rs")),
        ("Python", "#", include_str!("../.ci/checks/layouts.py")),
        ("Kotlin", "//", include_str!("cases/nested_template.kt")),
        ("JavaScript", "//", include_str!("cases/regex_opener.js")),
        ("Ruby", "#", include_str!("cases/heredoc.rb")),
        ("Shell", "#", include_str!("cases/hashes.sh")),
    ] {
        let language = Language::from_name(name).unwrap();
        let (before, outline) = (total(language, sample), scan::outline(language, sample.as_bytes()));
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
    ] {
        let lines = total(Language::from_name(name).unwrap(), &level.repeat(200_000));
        assert_eq!(lines.code + lines.comments, 1, "{name} {level}");
    }
}
