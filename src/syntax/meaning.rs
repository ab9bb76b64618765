//! What each token means, once the choices that a formatter makes are taken out.

use super::parentheses;
use super::style::Style;
use super::tokens::{Kind, Tokens};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Sets the meaning of every token.
pub fn assign(tokens: &mut Tokens) {
    // For each open bracket, the one that its marks are taken to be in: a closure's braces may come and go.
    let mut brackets: Vec<Option<usize>> = Vec::new();
    let mut buffer = Vec::new();
    for index in 0..tokens.list.len() {
        let (token, partner) = (tokens.list[index], tokens.list[index].partner as usize);
        let is_layout = match token.kind {
            Kind::Close => partner < index && tokens.list[partner].meaning == 0,
            Kind::Open => partner > index && is_needless_bracket(tokens, index),
            Kind::Mark => is_needless_mark(tokens, index, brackets.last().copied().flatten()),
            Kind::Word => is_string_prefix(tokens, index) && tokens.bytes(index).eq_ignore_ascii_case(b"u"),
            Kind::Text => is_jsx_space(tokens, index.wrapping_sub(1)),
            Kind::Number => false,
        };
        if token.kind == Kind::Open {
            let is_closure =
                is_layout && matches!(tokens.before(index), b"|" | b"||") && tokens.bytes(index) == b"{";
            brackets.push(if is_closure { brackets.last().copied().flatten() } else { Some(index) });
        } else if partner < index {
            brackets.pop();
        }
        buffer.clear();
        tokens.list[index].meaning = if is_layout { 0 } else { spelling(tokens, index, &mut buffer) | 1 };
    }
}

fn is_needless_bracket(tokens: &Tokens, index: usize) -> bool {
    let style = tokens.list[index].style;
    match (tokens.bytes(index), tokens.before(index)) {
        (b"(", _) => style.has_expressions() && parentheses::are_redundant(tokens, index),
        // What a block holds is kept as each statement's parent. In a script, `x => { x }` is not `x => x`.
        (b"{", b")" | b"else") => style.nests_by_brackets(),
        (b"{", b"=>" | b"|" | b"||") if style == Style::Rust => true,
        _ => is_jsx_space(tokens, index),
    }
}

/// The `{" "}` that keeps a space where a line of JSX is broken.
fn is_jsx_space(tokens: &Tokens, index: usize) -> bool {
    tokens.bytes(index) == b"{"
        && matches!(tokens.bytes(index + 1), b"\" \"" | b"' '")
        && tokens.bytes(index + 2) == b"}"
        && tokens.before(index) != b"="
}

/// `around` is the bracket that the mark is in.
fn is_needless_mark(tokens: &Tokens, index: usize, around: Option<usize>) -> bool {
    let style = tokens.list[index].style;
    let bracket = around.map_or(&b""[..], |opener| tokens.bytes(opener));
    let next = tokens.bytes(index + 1);
    match (tokens.bytes(index), style) {
        (b";", Style::Rust) => next == b"}" && ends_jump(tokens, index),
        (b";", _) => style.has_optional_semicolons() && bracket != b"(",
        // Between arms, members and fields, where formatters add them or swap them for semicolons.
        (b",", Style::Rust | Style::Script) if bracket == b"{" => true,
        (b",", _) if next == b")" => {
            !around.is_some_and(|opener| parentheses::hold_one_tuple(tokens, opener))
        }
        (b",", Style::Rust) => matches!(next, b"]" | b">" | b"{" | b";" | b"="),
        (b",", _) => {
            (style.has_expressions()
                || matches!(style, Style::Markup | Style::Sheet | Style::Yaml | Style::Settings))
                && matches!(next, b"]" | b"}" | b">")
        }
        // Patterns and unions may begin with one. No two programs differ by that alone.
        (b"|", Style::Rust | Style::Script) => true,
        (b"/", Style::Markup) => next == b">",
        _ => false,
    }
}

/// Whether the semicolon ends a `return`, `break` or `continue`, where it makes no difference to the value.
fn ends_jump(tokens: &Tokens, mut index: usize) -> bool {
    while index > 0 && !matches!(tokens.before(index), b"{" | b";") {
        index = (tokens.list[index - 1].partner as usize).min(index - 1);
        if matches!(tokens.bytes(index), b"return" | b"break" | b"continue") {
            return true;
        }
    }
    false
}

fn is_string_prefix(tokens: &Tokens, index: usize) -> bool {
    let token = tokens.list[index];
    token.style == Style::Python
        && tokens.list.get(index + 1).is_some_and(|next| next.kind == Kind::Text && next.start == token.end)
        && token.end - token.start <= 2
}

/// The hash of the token in one spelling of the several that it may have.
fn spelling(tokens: &Tokens, index: usize, buffer: &mut Vec<u8>) -> u64 {
    let (token, bytes) = (tokens.list[index], tokens.bytes(index));
    // A colour, and `<!DOCTYPE`.
    let has_no_case =
        || matches!((token.style, tokens.before(index)), (Style::Sheet, b"#") | (Style::Markup, b"!"));
    match token.kind {
        Kind::Text if is_quoted_name(tokens, index) => return xxh3_64(&bytes[1..bytes.len() - 1]),
        Kind::Text => text(bytes, token.style, buffer),
        Kind::Number => number(bytes, token.style, buffer),
        Kind::Word if is_string_prefix(tokens, index) => prefix(bytes, buffer),
        Kind::Word if token.style == Style::Sql || has_no_case() => {
            buffer.extend(bytes.iter().map(u8::to_ascii_lowercase));
        }
        Kind::Mark if is_descendant_selector(tokens, index) => return xxh3_64_with_seed(bytes, 1),
        _ => return xxh3_64(bytes),
    }
    xxh3_64(buffer)
}

/// `{ "a": 1 }` is `{ a: 1 }`, and in a style sheet `[b="a"]` is `[b=a]`.
fn is_quoted_name(tokens: &Tokens, index: usize) -> bool {
    let is_name =
        |name: &[u8]| name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"_$".contains(&byte));
    matches!(
        (tokens.list[index].style, tokens.before(index), tokens.bytes(index + 1)),
        (Style::Script, b"{" | b"," | b";", b":" | b"?") | (Style::Sheet, b"=", b"]")
    ) && matches!(tokens.bytes(index), [b'"' | b'\'', name @ .., _] if is_name(name))
}

/// `a .b` is not `a.b`.
fn is_descendant_selector(tokens: &Tokens, index: usize) -> bool {
    let token = tokens.list[index];
    token.style == Style::Sheet
        && tokens.bytes(index) == b"."
        && tokens.list.get(index.wrapping_sub(1)).is_some_and(|last| {
            last.kind == Kind::Word && last.owner == token.owner && last.end < token.start
        })
}

/// Python's `bR` is its `rb`, and its `u` is nothing.
fn prefix(letters: &[u8], out: &mut Vec<u8>) {
    out.extend(letters.iter().map(u8::to_ascii_lowercase).filter(|&letter| letter != b'u'));
    out.sort_unstable();
}

fn text(bytes: &[u8], style: Style, out: &mut Vec<u8>) {
    let is_plain = || !bytes.iter().any(|byte| b"$#@\\`".contains(byte));
    // A character is not a string, but only strings are as long as this.
    let is_string =
        style == Style::Worded || (matches!(style, Style::Braced | Style::Terse) && bytes.len() != 3);
    let swaps_quotes = style.has_equal_quotes() || (is_string && is_plain());
    let opening =
        bytes.iter().position(|byte| b"'\"".contains(byte)).filter(|_| style == Style::Python).unwrap_or(0);
    prefix(&bytes[..opening], out);
    let mut rest = &bytes[opening..];
    if let Some(inner) = [&b"\"\"\""[..], b"'''", b"\"", b"'"]
        .iter()
        .filter(|_| swaps_quotes)
        .find_map(|quote| rest.strip_prefix(*quote)?.strip_suffix(*quote))
    {
        out.push(b'"');
        rest = inner;
    }
    while let [byte, tail @ ..] = rest {
        rest = match (byte, tail) {
            // Line ends differ between checkouts.
            (b'\r', [b'\n', ..]) => tail,
            // YAML folds a line break and the indentation after it into a space.
            (b'\n', _) if style == Style::Yaml => {
                out.push(b' ');
                tail.trim_ascii_start()
            }
            // Rust skips the indentation after a backslash, and so rustfmt may change it.
            (b'\\', [b'\r' | b'\n', ..]) if style == Style::Rust => tail.trim_ascii_start(),
            (b'\\', [kind @ (b'x' | b'u' | b'U'), after @ ..]) => {
                let most = match kind {
                    b'x' => 2,
                    b'u' => 4,
                    _ => 8,
                };
                let (digits, after) = after
                    .split_at(after.iter().take(most).take_while(|byte| byte.is_ascii_hexdigit()).count());
                out.extend([b'\\', *kind].into_iter().chain(digits.iter().map(u8::to_ascii_lowercase)));
                after
            }
            (b'\\', [escaped, after @ ..]) if !escaped.is_ascii_whitespace() => {
                out.extend((!swaps_quotes || !b"'\"".contains(escaped)).then_some(b'\\'));
                out.push(*escaped);
                after
            }
            _ => {
                out.push(*byte);
                tail
            }
        };
    }
}

/// `.50E+3` is `0.5e3`.
fn number(bytes: &[u8], style: Style, out: &mut Vec<u8>) {
    let length = bytes.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'_')).count();
    let (mut digits, suffix) = bytes.split_at(length);
    out.extend(digits.starts_with(b".").then_some(b'0'));
    if digits.contains(&b'.') && (style.has_expressions() || style == Style::Sheet) {
        while let Some(shorter) = digits.strip_suffix(b"0") {
            digits = shorter;
        }
        // Elsewhere the point makes it another type.
        if matches!(style, Style::Script | Style::Sheet) {
            digits = digits.strip_suffix(b".").unwrap_or(digits);
        }
    }
    out.extend(digits);
    out.extend(suffix.iter().map(u8::to_ascii_lowercase).filter(|&byte| byte != b'+'));
}
