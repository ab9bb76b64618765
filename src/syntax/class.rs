//! Whether a statement's place matters, and what an import brings in.

use super::style::Style;
use super::tokens::{Kind, Tokens};
use super::{Unit, mix};
use std::ops::Range;

/// A statement's keywords are among its first few tokens.
const REACH: usize = 12;

/// The sorts of statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// It runs in its turn, so moving it is a change.
    Step,
    /// It means the same wherever it stands.
    Definition,
    /// A definition whose members are definitions: a class, a module and the like.
    Container,
    /// An import, which formatters sort, split and merge.
    Import,
    /// Prose, which is compared in order, and moves for nothing.
    Sentence,
}

/// The class of `unit`, given that of its parent.
pub fn of(tokens: &Tokens, unit: &Unit, parent: Option<Class>) -> Class {
    if tokens.list[unit.tokens.start].style == Style::Prose {
        return Class::Sentence;
    }
    let start = past_attributes(tokens, unit.tokens.clone());
    if parent == Some(Class::Import) || is_import(tokens, start..unit.tokens.end) {
        return Class::Import;
    }
    if !unit.counts || is_control(tokens.bytes(start)) {
        return Class::Step;
    }
    let words = (start..unit.tokens.end.min(start + REACH))
        .take_while(|&index| tokens.kind(index) == Some(Kind::Word));
    // A keyword is followed by a name or by generics, where a variable called `class` or `type` is not.
    let names = |index: usize| tokens.kind(index + 1) == Some(Kind::Word) || tokens.bytes(index + 1) == b"<";
    let keyword = words.filter(|&index| names(index)).find_map(|index| defined_by(tokens.bytes(index)));
    match (keyword, parent) {
        (Some(class), _) => class,
        (None, Some(Class::Container)) => Class::Definition,
        (None, None) if unit.span > 1 || is_declaration(tokens, start) => Class::Definition,
        _ => Class::Step,
    }
}

/// The first token after attributes, annotations and Rust's visibility.
pub fn past_attributes(tokens: &Tokens, range: Range<usize>) -> usize {
    let mut index = range.start;
    while index < range.end {
        index = match (tokens.bytes(index), tokens.bytes(index + 1)) {
            (b"#", b"[") | (b"pub", b"(") => tokens.skip(index + 1),
            (b"#", b"!") => tokens.skip(index + 2),
            (b"pub", _) => index + 1,
            (b"@", _) if tokens.list[index].style != Style::Sheet => index + 2,
            (b".", _) if index > range.start => index + 2,
            (b"(", _) if index > range.start => tokens.skip(index),
            _ => return index,
        };
    }
    range.start
}

fn is_control(word: &[u8]) -> bool {
    matches!(
        word,
        b"if"
            | b"for"
            | b"foreach"
            | b"while"
            | b"switch"
            | b"try"
            | b"with"
            | b"unless"
            | b"elif"
            | b"except"
    )
}

fn defined_by(word: &[u8]) -> Option<Class> {
    match word {
        b"class" | b"impl" | b"trait" | b"mod" | b"module" | b"defmodule" | b"namespace" | b"interface"
        | b"object" | b"extension" | b"record" => Some(Class::Container),
        b"fn" | b"def" | b"defp" | b"func" | b"fun" | b"function" | b"sub" | b"struct" | b"enum"
        | b"type" => Some(Class::Definition),
        _ => None,
    }
}

/// Outside every block, only scripts have statements that run in turn.
fn is_declaration(tokens: &Tokens, start: usize) -> bool {
    matches!(tokens.list[start].style, Style::Rust | Style::Braced)
        || matches!(tokens.bytes(start), b"const" | b"export" | b"var" | b"val")
}

fn is_import(tokens: &Tokens, range: Range<usize>) -> bool {
    let (first, second) = (tokens.bytes(range.start), tokens.bytes(range.start + 1));
    let is_named = matches!(tokens.kind(range.start + 1), Some(Kind::Word | Kind::Text));
    match (tokens.list[range.start].style, first) {
        (Style::Rust, b"use") => true,
        (Style::Rust, b"mod") => tokens.bytes(range.start + 2) == b";",
        (Style::Rust, b"extern") => second == b"crate",
        (Style::Python, b"from") => true,
        (Style::Script, b"import") => !matches!(second, b"(" | b"."),
        (Style::Braced, b"#") => matches!(second, b"include" | b"import"),
        (Style::Braced, b"use" | b"using") => {
            is_named && !range.into_iter().any(|index| tokens.bytes(index) == b"=")
        }
        (Style::Terse, b"import") => true,
        (Style::Markup | Style::Sheet | Style::Sql | Style::Yaml | Style::Settings, _) => false,
        (_, b"import" | b"package") => is_named,
        _ => false,
    }
}

/// The meaning of the name of a function: the word before its parameters.
pub fn name(tokens: &Tokens, unit: &Unit) -> Option<u64> {
    let start = past_attributes(tokens, unit.tokens.clone());
    let mut head = start + 1..unit.tokens.end.min(start + REACH);
    let parameters = head.find(|&index| tokens.bytes(index) == b"(" && tokens.before(index) != b"func")?;
    let generics = (start + 1..parameters)
        .find(|&index| tokens.bytes(index) == b"<" && tokens.list[index].style == Style::Rust);
    Some(tokens.list[generics.unwrap_or(parameters) - 1].meaning)
}

/// A hash of the full path of each name that an import brings in.
pub fn imported(tokens: &Tokens, unit: &Unit) -> Vec<u64> {
    let mut range = unit.tokens.clone();
    let mut path = 1;
    // In a script the module comes last.
    if tokens.list[range.start].style == Style::Script
        && let Some(from) = range.clone().rfind(|&index| tokens.bytes(index) == b"from")
    {
        path = (from..range.end).fold(path, |hash, index| mix(hash, tokens.list[index].meaning));
        range.end = from;
    }
    let (mut names, mut prefixes, mut is_new) = (Vec::new(), vec![path], false);
    let owner = tokens.list[range.start].owner;
    let start = past_attributes(tokens, range.clone());
    for index in range.filter(|&index| tokens.list[index].owner == owner) {
        let (token, bytes) = (tokens.list[index], tokens.bytes(index));
        if index > start && (bytes == b"," || token.kind == Kind::Close) {
            names.extend(std::mem::take(&mut is_new).then_some(path));
            prefixes.pop_if(|_| token.kind == Kind::Close);
            path = prefixes.last().copied().unwrap_or_default();
        }
        if index >= start && token.kind == Kind::Open {
            // A script's `{ a }` is not its `a`.
            path = if token.style == Style::Script { mix(path, token.meaning) } else { path };
            prefixes.push(path);
        } else if !matches!(bytes, b"," | b";" | b"::" | b"self" | b")" | b"}") {
            (path, is_new) = (mix(path, token.meaning), true);
            prefixes.extend((token.style == Style::Python && bytes == b"import").then_some(path));
        }
    }
    names.extend((is_new || names.is_empty()).then_some(path));
    names
}
