//! Pages: their elements, comments and template directives, and the scripts and styles inside them.

use super::finder::{ByteSet, Finder};
use super::marks::Marks;
use super::syntax::Syntax;
use super::tokens::{begins, find, first_word, is_word, past};
use super::{embed, lexer, statements};
use crate::count::language::templates::Island;
use crate::count::{Kind, Language};
use std::ops::Range;

/// A language's islands, and the bytes that may open one or a tag.
pub struct Page {
    islands: Vec<Island>,
    stops: ByteSet,
}

impl Page {
    pub fn new(islands: Vec<Island>) -> Self {
        let stops = ByteSet::new(islands.iter().map(|island| island.open().as_bytes()[0]).chain([b'<']));
        Self { islands, stops }
    }
}

struct Reader<'m, 't> {
    marks: &'m mut Marks<'t>,
    text: &'t [u8],
    language: Language,
    /// The language of the text around the islands, if it is not the file's: HTML, around PHP.
    host: Option<Language>,
    /// Where the current stretch of that text began.
    host_start: usize,
}

/// Marks a page. Each element and each directive is a logical line.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, language: Language, page: &Page) {
    let text = &marks.text[..bytes.end];
    let is_guest = page.islands.iter().any(|island| matches!(island, Island::Native(_)));
    let host = is_guest.then(|| Language::named("HTML")).flatten();
    let mut reader = Reader { marks, text, language, host, host_start: bytes.start };
    let mut finder: Finder = Finder::new(&page.stops);
    let mut at = finder.next(reader.marks, bytes.start, bytes.end);
    while at < bytes.end {
        let mut islands = page.islands.iter().filter(|island| begins(&text[at..], island.open()));
        let next = islands.find_map(|&island| reader.island(at, island)).unwrap_or_else(|| reader.tag(at));
        at = finder.next(reader.marks, next, bytes.end);
    }
    reader.leave_host(bytes.end..bytes.end);
    // A page of bare text is still one statement, so that no code lies outside them all.
    let first = marks.next_code(bytes.start, bytes.end);
    if first < bytes.end && marks.next(first, bytes.end, |block| block.start) == bytes.end {
        marks.start(first);
    }
}

impl Reader<'_, '_> {
    /// Ends a stretch of the host's text where `guest` starts.
    fn leave_host(&mut self, guest: Range<usize>) {
        if let Some(host) = self.host {
            self.marks.region(self.host_start..guest.start, host, false);
            self.host_start = guest.end;
        }
    }

    fn embed(&mut self, bytes: Range<usize>, language: Language) {
        self.leave_host(bytes.clone());
        embed(self.marks, bytes, language);
    }

    /// Marks the island that opens at `at` and returns its end, unless it is out of place.
    fn island(&mut self, at: usize, island: Island) -> Option<usize> {
        let inside = at + island.open().len();
        match island {
            Island::Comment(_, close) => {
                let end = past(self.text, inside, close.as_bytes());
                self.marks.comment(at..end);
                Some(end)
            }
            Island::Verbatim(_, close) => Some(past(self.text, inside, close.as_bytes())),
            Island::Directive(_, close) => {
                let end = past(self.text, inside, close.as_bytes());
                if !closes_block(&self.text[inside..end]) {
                    self.marks.start(at);
                }
                Some(end)
            }
            Island::Keyword(_) => {
                let is_keyword =
                    self.marks.byte(inside).is_ascii_alphabetic() && !is_word(self.marks.byte_before(at));
                if is_keyword && !closes_block(&self.text[inside..]) {
                    self.marks.start(at);
                }
                is_keyword.then_some(inside)
            }
            // Front matter opens only at the top of the file.
            Island::Code("---", ..) if at > 0 => None,
            Island::Code(_, "}", name) => {
                let guest = Language::named(name)?;
                let end = lexer::mark_block(self.marks, inside..self.text.len(), Syntax::of(guest));
                statements::mark(self.marks, inside..end, Syntax::of(guest));
                self.marks.region(inside..end, guest, false);
                Some(end)
            }
            Island::Code(_, close, name) => {
                let end = find(self.text, inside, close.as_bytes()).unwrap_or(self.text.len());
                self.embed(inside..end, Language::named(name)?);
                Some(past(self.text, end, close.as_bytes()))
            }
            Island::Native(_) => {
                let syntax = Syntax::of(self.language);
                let exit = lexer::mark(self.marks, inside..self.text.len(), syntax);
                statements::mark(self.marks, inside..exit, syntax);
                let end = past(self.text, exit, b">");
                self.leave_host(at..end);
                Some(end)
            }
        }
    }

    /// Marks the element that opens at `at`, if one does, with any script or style sheet in it.
    fn tag(&mut self, at: usize) -> usize {
        if self.text[at] != b'<' || !self.marks.byte(at + 1).is_ascii_alphabetic() {
            return at + 1;
        }
        self.marks.start(at);
        let name = first_word(&self.text[at + 1..]);
        let after_name = at + 1 + name.len();
        let default = match name {
            _ if self.language.kind() == Kind::Data
                || matches!(self.marks.byte(after_name), b'-' | b':' | b'.') =>
            {
                return after_name;
            }
            b"script" | b"SCRIPT" => "JavaScript",
            b"style" | b"STYLE" => "CSS",
            _ => return after_name,
        };
        let inside = end_of_tag(self.text, after_name);
        let attributes = &self.text[after_name..inside];
        match content_language(attributes, default) {
            Some(language) if !attributes.ends_with(b"/>") => {
                let end = find(self.text, inside, &[b"</", name].concat()).unwrap_or(self.text.len());
                self.embed(inside..end, language);
                end
            }
            _ => inside,
        }
    }
}

/// Whether a directive only ends or divides a block, as `{% endif %}`, `{{/each}}` and `<% } %>` do.
fn closes_block(directive: &[u8]) -> bool {
    let padding = directive.iter().take_while(|byte| b"-~= \t\r\n".contains(byte)).count();
    let rest = &directive[padding..];
    begins(rest, "end") || begins(rest, "/") || begins(rest, "}") || first_word(rest) == b"else"
}

/// The position past the `>` that ends a tag, outside its quoted values.
fn end_of_tag(text: &[u8], from: usize) -> usize {
    let mut at = from;
    while let Some(found) = memchr::memchr3(b'>', b'"', b'\'', &text[at..]) {
        at += found + 1;
        if text[at - 1] == b'>' {
            return at;
        }
        at = past(text, at, &text[at - 1..at]);
    }
    text.len()
}

/// The language inside a `script` or `style` element. `None` for a template, which is more of the page.
fn content_language(attributes: &[u8], default: &str) -> Option<Language> {
    let attributes = String::from_utf8_lossy(attributes);
    let value = |name: &str| {
        let value = attributes.split_ascii_whitespace().find_map(|attribute| attribute.strip_prefix(name))?;
        value.trim_start_matches(['"', '\'']).split(['"', '\'', '>']).next()
    };
    match (value("lang=").and_then(Language::from_label), value("type=")) {
        (Some(language), _) => Some(language),
        (_, Some(kind)) if kind.ends_with("json") || kind == "importmap" => Language::named("JSON"),
        (_, Some(kind)) if kind.contains("template") || kind.contains("html") => None,
        _ => Language::named(default),
    }
}
