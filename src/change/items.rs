//! The names of Rust items.
//!
//! Only an item's header is parsed, which is quick, and works in a file with a syntax error elsewhere.

use crate::syntax::Code;
use syn::{Item, Type};

/// A longer header is not parsed, which bounds the parser's recursion.
const LONGEST_HEADER: usize = 1500;
const MOST_NESTING: usize = 48;

/// What the statement at a unit declares.
enum Declared {
    /// A module, trait or `impl`, which holds other items.
    Scope(&'static str, String),
    Leaf(&'static str, String),
}

/// The name, such as `fn Parser::next`, of the item that `unit` is or is in.
pub fn around(code: &Code, unit: usize) -> Option<String> {
    let mut chain: Vec<_> = std::iter::successors(Some(unit), |&unit| code.units[unit].parent).collect();
    let (mut found, mut scopes) = (None, String::new());
    while let Some(unit) = chain.pop() {
        match declared(code.header(unit)) {
            Some(Declared::Leaf(kind, name)) => return Some(format!("{kind} {scopes}{name}")),
            Some(Declared::Scope(kind, name)) => {
                found = Some(format!("{kind} {scopes}{name}"));
                scopes += &format!("{name}::");
            }
            None => break,
        }
    }
    found
}

fn declared(header: &[u8]) -> Option<Declared> {
    let header = std::str::from_utf8(header).ok()?;
    // The value of a constant is no part of its name, and may be huge.
    let is_value = header.starts_with("const ") && !header.contains("fn ") || header.starts_with("static ");
    let header = header
        .split_once('=')
        .filter(|_| is_value)
        .map_or(header.to_owned(), |(start, _)| format!("{start}= 0;"));
    let header = if header.ends_with('{') { header + "}" } else { header };
    if header.len() > LONGEST_HEADER
        || header.matches(['(', '[', '{', '<', '&', '!', '-', '*', '|']).count() > MOST_NESTING
    {
        return None;
    }
    // A method of a trait may have no body.
    let item = syn::parse_str(&header)
        .or_else(|_| syn::parse_str(&format!("{} {{}}", header.trim_end_matches(';'))));
    let leaf = |kind, name: &syn::Ident| Some(Declared::Leaf(kind, name.to_string()));
    match item.ok()? {
        Item::Fn(item) => leaf("fn", &item.sig.ident),
        Item::Struct(item) => leaf("struct", &item.ident),
        Item::Enum(item) => leaf("enum", &item.ident),
        Item::Union(item) => leaf("union", &item.ident),
        Item::Const(item) => leaf("const", &item.ident),
        Item::Static(item) => leaf("static", &item.ident),
        Item::Type(item) => leaf("type", &item.ident),
        Item::Macro(item) => leaf("macro", item.ident.as_ref()?),
        Item::Mod(item) => Some(Declared::Scope("mod", item.ident.to_string())),
        Item::Trait(item) => Some(Declared::Scope("trait", item.ident.to_string())),
        Item::Impl(item) => Some(Declared::Scope("impl", type_name(&item.self_ty))),
        Item::Verbatim(_) => match syn::parse_str(&header).ok()? {
            syn::TraitItem::Fn(item) => leaf("fn", &item.sig.ident),
            _ => None,
        },
        _ => None,
    }
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Reference(reference) => type_name(&reference.elem),
        Type::Path(path) => path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default(),
        _ => "_".to_owned(),
    }
}
