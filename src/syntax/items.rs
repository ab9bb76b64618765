//! The names of Rust items. Only an item's first tokens are read, so a syntax error elsewhere does no harm.

use super::style::Style;
use super::tokens::{Kind, Tokens};
use super::{Code, Unit, class};

/// An item is named within this many tokens.
const LONGEST_HEADER: usize = 400;

/// A function, type, constant, macro, module or `impl`.
#[derive(Debug, PartialEq)]
pub struct Item {
    /// Such as `fn Parser::next`.
    pub name: String,
    pub is_function: bool,
}

impl Code {
    /// The Rust item that `unit` is or is in. One inside a function is a part of that function.
    pub fn item(&self, unit: usize) -> Option<Item> {
        let chain: Vec<_> = std::iter::successors(Some(unit), |&unit| self.units[unit].parent).collect();
        let (mut keyword, mut path) = (None, Vec::new());
        for (kind, name) in chain.iter().rev().map_while(|&unit| declared(&self.tokens, &self.units[unit])) {
            keyword = Some(kind);
            path.push(name);
            if !matches!(kind, b"mod" | b"trait" | b"impl") {
                break;
            }
        }
        let name = [keyword?, b" ", &path.join(&b"::"[..])].concat();
        Some(Item { name: String::from_utf8_lossy(&name).into_owned(), is_function: keyword? == b"fn" })
    }
}

/// The keyword and the name of the item that `unit` declares.
fn declared<'a>(tokens: &'a Tokens, unit: &Unit) -> Option<(&'a [u8], &'a [u8])> {
    let start = class::past_attributes(tokens, unit.tokens.clone());
    let mut header = (start..unit.tokens.end).take(LONGEST_HEADER);
    let is_qualifier = |index: usize| match (tokens.bytes(index), tokens.bytes(index + 1)) {
        (b"async" | b"unsafe" | b"extern" | b"default" | b"auto", _) => true,
        (b"const", next) => matches!(next, b"fn" | b"async" | b"unsafe" | b"extern"),
        _ => tokens.before(index) == b"extern" && tokens.kind(index) == Some(Kind::Text),
    };
    let at = header.find(|&index| !is_qualifier(index)).filter(|&at| tokens.list[at].style == Style::Rust)?;
    let (keyword, name) = match (tokens.bytes(at), tokens.bytes(at + 1)) {
        (keyword @ b"impl", _) => return Some((keyword, implemented_type(tokens, header))),
        (b"macro_rules", b"!") => (&b"macro"[..], at + 2),
        (keyword @ b"static", b"mut") => (keyword, at + 2),
        (
            keyword @ (b"fn" | b"struct" | b"enum" | b"union" | b"const" | b"static" | b"type" | b"mod"
            | b"trait"),
            _,
        ) => (keyword, at + 1),
        _ => return None,
    };
    // A raw name, such as `r#type`, is three tokens.
    let last = tokens.list.get(if tokens.bytes(name + 1) == b"#" { name + 2 } else { name })?;
    (last.kind == Kind::Word)
        .then(|| (keyword, &tokens.text[tokens.list[name].start as usize..last.end as usize]))
}

/// The last word outside brackets in the header of an `impl`, or `_` for a type that has no name.
fn implemented_type(tokens: &Tokens, header: impl Iterator<Item = usize>) -> &[u8] {
    let (mut name, mut depth) = (&b"_"[..], 0);
    for index in header {
        match (tokens.bytes(index), tokens.list[index].kind, depth) {
            (b"where" | b"{", _, 0) => break,
            (b"dyn", _, 0) => return b"_",
            (b"<", ..) => depth += 1,
            (b">", ..) | (_, Kind::Close, _) => depth -= 1,
            (_, Kind::Open, _) => (name, depth) = (if depth == 0 { b"_" } else { name }, depth + 1),
            (word, Kind::Word, 0) => name = word,
            _ => {}
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Language;

    #[test]
    fn the_last_statement_is_named_by_the_item_around_it() {
        for (text, name) in [
            ("#[inline]\npub(crate) const unsafe extern \"C\" fn go() { fn inner() { a(); } }", "fn go"),
            (
                "mod a { impl<'a, F: Fn() -> u8> b::Trait<F> for &'a mut c::Pen<F> where F: Copy { fn r#type() {} } }",
                "fn a::Pen::r#type",
            ),
            ("impl Trait for (A, B) { const N: u8 = 1; }", "const _::N"),
            ("unsafe impl Send for dyn Pen {}", "impl _"),
            ("trait Pen { fn draw(&self); }", "fn Pen::draw"),
            ("static mut COUNT: u8 = 0;", "static COUNT"),
            ("macro_rules! twice { () => {}; }", "macro twice"),
            ("mod tests { use super::*; }", "mod tests"),
        ] {
            let code = Code::read(Language::from_name("Rust").unwrap(), text.into());
            assert_eq!(code.item(code.units.len() - 1).unwrap().name, name);
        }
    }
}
