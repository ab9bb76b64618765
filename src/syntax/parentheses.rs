//! Whether a pair of parentheses can go without changing what an expression means.

use super::style::Style;
use super::tokens::{Kind, Tokens};

/// How tightly an operator holds its operands, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// Not an operator: the edge of an expression.
    Edge,
    Comma,
    /// Assignments and arrows, which group from the right.
    Assignment,
    Choice,
    Range,
    Or,
    And,
    Not,
    /// Where `&`, `^` and `|` are in C, below comparisons, with their rank among themselves.
    LowBits(u8),
    Equality,
    Order,
    /// Where they are in Rust and Python.
    HighBits(u8),
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Power,
    Await,
    /// Calls, indexes and fields.
    Postfix,
    /// An operand with no operator.
    Whole,
}

/// Whether the parenthesis at `open` only groups, and the operators around it would group the same without it.
pub fn are_redundant(tokens: &Tokens, open: usize) -> bool {
    let close = tokens.list[open].partner as usize;
    if tokens.list[open].style != Style::Rust && close == open + 2 && tokens.bytes(close + 1) == b"=>" {
        // An arrow function's only parameter.
        return true;
    }
    if is_call(tokens, open) || close == open + 1 {
        // `new A()` and `class A():` are the same without.
        return close == open + 1 && matches!(tokens.bytes(open.wrapping_sub(2)), b"new" | b"class");
    }
    if tokens.bytes(open + 2) == b":" {
        // Typed parameters.
        return false;
    }
    let (inner, left, right) =
        (loosest_within(tokens, open, close), left_of(tokens, open), right_of(tokens, close));
    if inner == Binding::Comma && tokens.list[open].style == Style::Rust {
        // A tuple, which unlike Python's is never bare.
        return false;
    }
    let may_tie_left =
        matches!(inner, Binding::Assignment | Binding::Choice | Binding::Or | Binding::And | Binding::Prefix);
    let may_tie_right =
        !matches!(inner, Binding::Comma | Binding::Assignment | Binding::Choice | Binding::Power);
    (inner > left || (inner == left && may_tie_left)) && (inner > right || (inner == right && may_tie_right))
}

/// Whether the parenthesis at `open` holds `(a,)`, which needs its comma.
pub fn hold_one_tuple(tokens: &Tokens, open: usize) -> bool {
    let close = tokens.list[open].partner as usize;
    matches!(tokens.list[open].style, Style::Python | Style::Rust)
        && !is_call(tokens, open)
        && within(tokens, open, close).filter(|&index| tokens.bytes(index) == b",").count() == 1
}

/// The tokens directly inside a pair of brackets.
fn within(tokens: &Tokens, open: usize, close: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(open + 1), |&index| Some(tokens.skip(index)))
        .take_while(move |&index| index < close)
}

fn is_call(tokens: &Tokens, open: usize) -> bool {
    let is_macro = tokens.before(open) == b"!" && follows_operand(tokens, open - 1);
    let is_generic = tokens.before(open) == b">" && tokens.list[open - 1].end == tokens.list[open].start;
    is_macro || is_generic || follows_operand(tokens, open)
}

/// Whether a value ends just before `index`, in the same statement.
fn follows_operand(tokens: &Tokens, index: usize) -> bool {
    let Some(last) = tokens.list.get(index.wrapping_sub(1)) else { return false };
    last.owner == tokens.list[index].owner
        && match last.kind {
            Kind::Word => {
                tokens.before(index - 1) == b"." || word(tokens.before(index), last.style).is_none()
            }
            Kind::Number | Kind::Text | Kind::Close => true,
            Kind::Open | Kind::Mark => false,
        }
}

fn loosest_within(tokens: &Tokens, open: usize, close: usize) -> Binding {
    if tokens.list[open].style == Style::Script
        && tokens.bytes(open + 1) == b"<"
        && tokens.before(close) == b">"
    {
        // An element of JSX, whose angle brackets compare nothing.
        return Binding::Whole;
    }
    // The last token can only be an operand, a postfix or a trailing comma.
    let operators = within(tokens, open, close - 1).filter_map(|index| operator(tokens, index));
    operators.filter(|&binding| binding != Binding::Edge).min().unwrap_or(Binding::Whole)
}

fn left_of(tokens: &Tokens, open: usize) -> Binding {
    let (token, previous) = (tokens.list[open], open.wrapping_sub(1));
    match tokens.bytes(previous) {
        _ if tokens.list.get(previous).is_none_or(|last| last.owner != token.owner) => Binding::Edge,
        b"=" | b"in" if token.style == Style::Python => Binding::Edge,
        b"(" | b"[" | b"{" => Binding::Comma,
        b":" => Binding::Comma,
        // The start of a closure's body, which is the same with or without braces.
        b"|" if token.style == Style::Rust => Binding::Comma,
        b"||" if !follows_operand(tokens, previous) => Binding::Comma,
        _ => operator(tokens, previous).unwrap_or(Binding::Edge),
    }
}

fn right_of(tokens: &Tokens, close: usize) -> Binding {
    let token = tokens.list[close];
    match tokens.bytes(close + 1) {
        _ if tokens.list.get(close + 1).is_none_or(|next| next.owner != token.owner) => Binding::Edge,
        b"=" | b"in" if token.style == Style::Python => Binding::Edge,
        b":" | b";" | b"{" | b"}" | b")" | b"]" => Binding::Edge,
        b"(" | b"[" | b"!" => Binding::Postfix,
        _ => operator(tokens, close + 1).unwrap_or(Binding::Edge),
    }
}

/// The binding of the token at `index`, if it is an operator.
fn operator(tokens: &Tokens, index: usize) -> Option<Binding> {
    let (token, bytes) = (tokens.list[index], tokens.bytes(index));
    match (token.kind, bytes) {
        (Kind::Word, _) if tokens.before(index) != b"." => word(bytes, token.style),
        (Kind::Mark, b"-" | b"+" | b"*" | b"&" | b"!" | b"~") if !follows_operand(tokens, index) => {
            Some(Binding::Prefix)
        }
        (Kind::Mark, _) => mark(bytes, token.style),
        _ => None,
    }
}

fn word(word: &[u8], style: Style) -> Option<Binding> {
    // In Rust, the other languages' keywords are names, such as `of` and `default`.
    if style == Style::Rust
        && !matches!(word, b"return" | b"if" | b"while" | b"for" | b"match" | b"in" | b"as")
    {
        return None;
    }
    Some(match word {
        b"if" | b"else" if style == Style::Python => Binding::Choice,
        b"return" | b"if" | b"elif" | b"else" | b"while" | b"for" | b"with" | b"assert" | b"del"
        | b"except" | b"raise" | b"throw" | b"case" | b"import" | b"of" | b"extends" | b"default" => {
            Binding::Edge
        }
        b"match" if style == Style::Rust => Binding::Edge,
        b"lambda" | b"yield" => Binding::Assignment,
        b"or" => Binding::Or,
        b"and" => Binding::And,
        b"not" => Binding::Not,
        b"in" | b"is" | b"instanceof" => Binding::Order,
        b"as" if style == Style::Python => Binding::Edge,
        b"as" | b"satisfies" => Binding::Cast,
        b"typeof" | b"void" | b"delete" | b"keyof" => Binding::Prefix,
        b"await" if style == Style::Python => Binding::Await,
        b"await" => Binding::Prefix,
        _ => return None,
    })
}

fn mark(mark: &[u8], style: Style) -> Option<Binding> {
    let bits =
        if matches!(style, Style::Script | Style::Braced) { Binding::LowBits } else { Binding::HighBits };
    Some(match mark {
        b"," | b";" => Binding::Comma,
        b"?" if style == Style::Rust => Binding::Postfix,
        b"?" | b":" => Binding::Choice,
        b"..." => Binding::Assignment,
        b".." => Binding::Range,
        b"||" | b"??" => Binding::Or,
        b"&&" => Binding::And,
        b"|" => bits(0),
        b"^" => bits(1),
        b"&" => bits(2),
        b"==" | b"!=" | b"===" | b"!==" => Binding::Equality,
        b"<" | b">" | b"<=" | b">=" => Binding::Order,
        b"<<" => Binding::Shift,
        b"+" | b"-" => Binding::Sum,
        b"*" | b"/" | b"%" | b"//" => Binding::Product,
        b"++" | b"--" => Binding::Prefix,
        b"**" => Binding::Power,
        b"." | b"?." | b"::" | b"->" => Binding::Postfix,
        [.., b'='] | b"=>" => Binding::Assignment,
        _ => return None,
    })
}
