//! Haskell-like languages: a statement is an item of a layout block, which the language itself finds by alignment,
//! or a branch, guard, variant or field of one.

use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{first_word, is_among, is_word};
use std::ops::Range;

/// Words that go on with an item though they are aligned with it.
const CONTINUATIONS: &str = "then else in of where deriving";

/// The bytes of which operators are made.
const SYMBOLS: &[u8] = b"!#$%&*+./<=>?@\\^|-~:";

/// Items that start in one column.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    column: usize,
    /// How many brackets are open around it.
    brackets: usize,
}

/// What the last token says of the next.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Unknown,
    /// It starts a statement of its own, as after `then`.
    Branch,
    /// The same, if it is a name.
    Field,
    /// It sets the column of a new block, and starts its first item.
    Item,
    /// The same, but the item is already counted: `let x = 1` as a statement is one, not a `let` and a binding.
    CountedItem,
}

/// A word, a string or one other byte.
struct Token<'t> {
    at: usize,
    /// Its first byte, which is `"` for any string.
    byte: u8,
    word: &'t [u8],
    column: usize,
    starts_line: bool,
}

struct Layout {
    blocks: Vec<Block>,
    brackets: usize,
    next: Next,
    /// Whether the item declares a type.
    is_type: bool,
    /// How many brackets are open around its fields, while they last.
    fields: Option<usize>,
}

pub fn mark(marks: &mut Marks, bytes: Range<usize>) {
    let text = &marks.text[..bytes.end];
    let mut layout =
        Layout { blocks: Vec::new(), brackets: 0, next: Next::Item, is_type: false, fields: None };
    let (mut line_start, mut after_last) = (bytes.start, bytes.start);
    let mut at = marks.next_code(bytes.start, bytes.end);
    while at < bytes.end {
        let newline = marks.previous(after_last, at, |block| block.newline);
        line_start = newline.map_or(line_start, |newline| newline + 1);
        let is_string = marks.is_opaque(at);
        let (byte, word) = if is_string { (b'"', &[][..]) } else { (text[at], first_word(&text[at..])) };
        let token = Token { at, byte, word, column: at - line_start, starts_line: newline.is_some() };
        let starts = layout.starts(marks, &token);
        if starts && layout.next != Next::CountedItem {
            marks.start(at);
        }
        layout.next = layout.pass(marks, &token, starts);
        after_last =
            if is_string { marks.next(at, bytes.end, |block| !block.opaque) } else { at + word.len().max(1) };
        at = marks.next_code(after_last, bytes.end);
    }
}

impl Layout {
    /// Finds the block that a token is in, and says whether it starts a statement.
    fn starts(&mut self, marks: &Marks, token: &Token) -> bool {
        let here = Block { column: token.column, brackets: self.brackets };
        while self.blocks.pop_if(|block| token.starts_line && block.column > token.column).is_some() {}
        let opens_block = matches!(self.next, Next::Item | Next::CountedItem);
        if opens_block && self.blocks.last() != Some(&here) {
            self.blocks.push(here);
        }
        let block = self.blocks.last().copied().unwrap_or(Block { brackets: 0, ..here });
        if (opens_block || (token.starts_line && block.column == token.column))
            && (is_word(token.byte) || b"\"([{\\".contains(&token.byte))
            && !is_among(token.word, CONTINUATIONS)
        {
            // A bracket that was left open ends with its item.
            (self.brackets, self.fields) = (block.brackets, None);
            self.is_type = matches!(token.word, b"data" | b"newtype" | b"type");
            return true;
        }
        match self.next {
            Next::Branch => true,
            Next::Field => is_word(token.byte),
            // A guard or a variant. Inside brackets, a bar is part of a comprehension or a record.
            _ if token.byte == b'|' && self.brackets == block.brackets => {
                [marks.byte_before(token.at), marks.byte(token.at + 1)]
                    .iter()
                    .all(|byte| !SYMBOLS.contains(byte))
            }
            _ => false,
        }
    }

    /// Moves past a token, and says what follows it.
    fn pass(&mut self, marks: &Marks, token: &Token, starts: bool) -> Next {
        match token.byte {
            b'{' if self.is_type => {
                self.brackets += 1;
                self.fields.get_or_insert(self.brackets);
                return Next::Field;
            }
            b',' if self.fields == Some(self.brackets) => return Next::Field,
            b'(' | b'[' | b'{' => self.brackets += 1,
            b')' | b']' | b'}' => {
                self.brackets = self.brackets.saturating_sub(1);
                self.fields.take_if(|around| *around > self.brackets);
                while self.blocks.pop_if(|block| block.brackets > self.brackets).is_some() {}
            }
            _ => {}
        }
        match token.word {
            _ if marks.byte(token.at + token.word.len()) == b'\'' => Next::Unknown,
            b"then" | b"else" | b"in" => Next::Branch,
            b"do" | b"mdo" | b"let" if starts => Next::CountedItem,
            b"do" | b"mdo" | b"let" | b"of" | b"where" => Next::Item,
            b"case" if marks.byte_before(token.at) == b'\\' => Next::Item,
            _ => Next::Unknown,
        }
    }
}
