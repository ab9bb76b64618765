//! What the shape of a file's lines gives away: minified code, bundles, and data written as source.

use super::{
    Rule,
    conventions::{any_of, regex},
};
use crate::count::{Kind, Language, Lines};
use memchr::{memchr, memmem, memrchr};
use once_cell::sync::Lazy;
use regex::bytes::Regex;

/// No person writes lines that are this long on average.
const MINIFIED_LINE: usize = 300;

/// A smaller file weighs too little to be worth the risk of misjudging it.
const MINIFIED_BYTES: usize = 1000;
const TABLE_LINES: u64 = 200;
const SHEET_LINES: u64 = 1000;

/// A table is judged on this many lines, evenly spread, of which a few may be anything.
const SAMPLES: usize = 60;
const STRAYS: usize = 5;

/// What bundlers and compilers put near the top of their output.
const BUNDLERS: &[&str] = &[
    "webpackBootstrap",
    "webpackJsonp",
    "webpackChunk",
    "webpackUniversalModuleDefinition",
    "var __defProp = Object.defineProperty",
    "var __awaiter = (this && this.__awaiter)",
    "Object.defineProperty(exports, \"__esModule\"",
    "function _classCallCheck(",
    "(function e(t,n,r){function s(o,u)",
    "(function(){function r(e,n,t){function o(i,f)",
    "typeof exports === 'object' && typeof module !== 'undefined' ?",
    "var _scriptDir = typeof document",
    "// The Module object: Our interface",
    "! tailwindcss v",
    "--tw-border-spacing-x:",
];

static BUNDLER: Lazy<Regex> = Lazy::new(|| any_of(BUNDLERS));

/// A signature comes within this many bytes.
const SIGNED: usize = 512;

/// What generators that leave no notice put near the top: the extensions, and the start of a line.
const SIGNATURES: &[(&[&str], &[&str])] = &[
    (
        &["c", "cc", "cpp", "h"],
        &[
            "#line 1 \"",
            "#line 2 \"",
            "#line 3 \"",
            "#define  YY_INT_ALIGNED",
            "#define LANGUAGE_VERSION ",
            "/* original parser id",
        ],
    ),
    (&["java", "cs"], &["// $ANTLR "]),
    (
        &["js", "ts", "tsx"],
        &[
            "/*eslint-disable block-scoped-var, id-length,",
            "import * as $protobuf from",
            "import {sts, ",
            " * @param {(string|object)} [domainOrOptions]",
            "export type InputMaybe<T> =",
            "/* tslint:disable */\n/* eslint-disable */",
        ],
    ),
    (
        &["sql"],
        &[
            "/*!40101 SET @OLD_",
            "SET statement_timeout = 0;\nSET lock_timeout = 0;\nSET ",
            "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;",
        ],
    ),
    (&["html", "htm"], &["<!-- saved from url="]),
    (&["py"], &["qt_resource_data = b"]),
];

static SIGNATURE: Lazy<Vec<Regex>> =
    Lazy::new(|| SIGNATURES.iter().map(|(_, lines)| any_of(lines)).collect());

/// The rule by which `text` is the output of a build.
pub fn built(extension: &str, text: &[u8], lines: Lines) -> Option<Rule> {
    // CICS declares the length of each field of a screen so, with these very spaces.
    if extension.eq_ignore_ascii_case("cpy") {
        return memmem::find(text, b"L    COMP  PIC  S9(4).").map(|_| Rule::ScreenMap);
    }
    let head = &text[..text.len().min(1024)];
    let starts_line = |found: regex::bytes::Match| found.start() == 0 || head[found.start() - 1] == b'\n';
    let signature = SIGNATURES.iter().position(|(extensions, _)| extensions.contains(&extension));
    // GameMaker's editor writes JSON under Yacc's extension.
    if signature.is_some_and(|at| SIGNATURE[at].find_iter(&head[..head.len().min(SIGNED)]).any(starts_line))
        || extension == "yy" && head.trim_ascii_start().starts_with(b"{")
    {
        return Some(Rule::GeneratorSignature);
    }
    if extension == "py" && is_derived_migration(head, text) {
        return Some(Rule::GeneratedMigration);
    }
    if !matches!(extension, "js" | "mjs" | "cjs" | "css" | "html" | "htm") {
        return None;
    }
    let last = line_around(text, text.trim_ascii_end().len());
    let has_map = last.starts_with(b"//# sourceMappingURL=") || last.starts_with(b"/*# sourceMappingURL=");
    if has_map || BUNDLER.find(head).is_some() {
        return Some(Rule::Bundle);
    }
    // Only a prefixer writes the flexbox syntax of 2012 throughout, or prefixes and fallbacks by the score.
    let has_over = |count: usize, prefix: &[u8]| memmem::find_iter(text, prefix).nth(count).is_some();
    if extension == "css"
        && lines.code >= SHEET_LINES
        && (has_over(10, b"-ms-flex") || has_over(150, b"-webkit-") || fallbacks(text) > 50)
    {
        return Some(Rule::CompiledStyleSheet);
    }
    // Font services and icon packers write a rule for each face or glyph.
    let is_all = |least: u64, lines_each: u64, phrase: &[u8]| {
        has_over((lines.code / lines_each).max(least) as usize, phrase)
    };
    if extension == "css"
        && (is_all(8, 13, b"@font-face") || is_all(50, 4, b"content: \"\\") || is_all(50, 4, b"content: '\\"))
    {
        return Some(Rule::FontSheet);
    }
    // An embedded image makes a long line too, but has no code in it.
    let dense = || text.iter().filter(|byte| matches!(byte, b';' | b'{' | b'(' | b'<' | b',')).count() as u64;
    let physical = lines.code + lines.comments + lines.blanks;
    let is_long = text.len() >= MINIFIED_BYTES && text.len() as u64 / physical.max(1) >= MINIFIED_LINE as u64;
    (is_long && dense() > 10 * lines.code).then_some(Rule::Minified)
}

/// Whether Alembic or Django derived a migration from the models, and nobody then put code in it.
fn is_derived_migration(head: &[u8], text: &[u8]) -> bool {
    let holds = |text: &[u8], phrase: &str| memmem::find(text, phrase.as_bytes()).is_some();
    holds(head, "# ### commands auto generated by Alembic") && !holds(text, ".execute(")
        || holds(head, "\nclass Migration(migrations.Migration)")
            && holds(text, "migrations.CreateModel(")
            && !holds(text, "migrations.Run")
}

/// How often a style sheet sets a property twice running, and the second time from a variable.
fn fallbacks(text: &[u8]) -> usize {
    let is_repeated = |&colon: &usize| {
        let mut lines = text[..colon].rsplit(|&byte| byte == b'\n');
        lines.next().zip(lines.next()).is_some_and(|(property, before)| {
            before.strip_prefix(property).is_some_and(|rest| rest.starts_with(b":"))
        })
    };
    memmem::find_iter(text, b": var(--").filter(is_repeated).count()
}

/// The rule by which `text` is data, though its language is for programs.
pub fn data(extension: &str, language: Language, text: &[u8], lines: Lines) -> Option<Rule> {
    let is_bulky = lines.code >= TABLE_LINES || text.len() as u64 > 100 * TABLE_LINES;
    // Infrastructure code is all keys and values.
    if !is_bulky
        || language.kind() != Kind::Programming
        || matches!(extension, "tf" | "hcl" | "nix" | "bicep")
    {
        return None;
    }
    if extension.eq_ignore_ascii_case("sql") {
        return mostly(text, 3 * STRAYS, |line| SQL_ROW.is_match(line) || LITERALS.is_match(line))
            .then_some(Rule::SqlRows);
    }
    // A few thousand constants are a register map or a code table, and nobody typed them.
    let is_constant = |line: &[u8]| lines.code >= 10 * TABLE_LINES && is_define(line) && line.len() < 400;
    let is_table =
        lines.logical * 8 < lines.code || lines.code >= 10 * TABLE_LINES || lines.code < TABLE_LINES;
    (is_table && mostly(text, STRAYS, |line| LITERALS.is_match(line) || is_constant(line)))
        .then_some(Rule::DataTable)
}

/// Whether all but `strays` of the sampled lines pass `test`. Blank lines and comments are passed over.
fn mostly(text: &[u8], strays: usize, test: impl Fn(&[u8]) -> bool) -> bool {
    let samples =
        (0..SAMPLES).map(|at| line_around(text, (2 * at + 1) * (text.len() / (2 * SAMPLES))).trim_ascii());
    let is_code = |line: &&[u8]| {
        is_define(line)
            || !matches!(
                line,
                [] | [b'/', b'/' | b'*', ..] | [b'*', ..] | [b'#', b' ', ..] | [b'-', b'-', ..]
            )
    };
    let (mut passed, mut failed) = (0, 0);
    for line in samples.filter(is_code) {
        *(if test(line) { &mut passed } else { &mut failed }) += 1;
        if failed > strays {
            return false;
        }
    }
    passed >= SAMPLES / 3 && failed * SAMPLES <= strays * (passed + failed)
}

fn is_define(line: &[u8]) -> bool {
    line.strip_prefix(b"#").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"define"))
}

/// The line that holds the byte at `at`, cut short if it is very long.
fn line_around(text: &[u8], at: usize) -> &[u8] {
    let start = memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1);
    let rest = &text[start..text.len().min(start + 2000)];
    &rest[..memchr(b'\n', rest).unwrap_or(rest.len())]
}

/// A line that inserts a string, or a tuple with one in it.
static SQL_ROW: Lazy<Regex> = Lazy::new(|| regex(r"(?is-u)^(?:(?:insert|values).*'|\(.*'.*\),$)"));

/// A line that has only numbers, strings, keys and punctuation.
static LITERALS: Lazy<Regex> = Lazy::new(|| {
    regex(
        r#"(?xs-u) ^ (?:
          " (?: \\. | [^"\\] )* (?: " | \\?$ )       # a string, which the line may end in
        | ' (?: \\. | [^'\\] )* (?: ' | \\?$ )
        | ` (?: \\. | [^`\\] )* (?: ` | \\?$ )
        | (?: // | /\* | \#\x20 ) .*                 # a comment
        | \w+ \s* (?: : | => | =\x20 )               # a key
        | (?: \d\w* | (?i: true | false | null | nil | none ) ) \b
        | [^\w"'`]
    )* $"#,
    )
});
