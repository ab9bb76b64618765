//! Which statement each token belongs to, and which block each statement is in.
//!
//! The scanner leaves a block's end with its last statement. Here it goes back to the statement that
//! opened the block, so that adding a last statement does not alter the one before.

use super::style::Style;
use super::tokens::{Kind, Tokens};
use super::{Class, Unit};
use crate::count::scan::Statement;

const TAB_WIDTH: u32 = 8;

/// Groups the tokens into units, and pairs their brackets.
pub fn units(tokens: &mut Tokens, statements: &[Statement]) -> Vec<Unit> {
    let mut nest = Nest::default();
    let (mut statement, mut begun) = (u32::MAX, u32::MAX);
    let mut owner = 0;
    for index in 0..tokens.list.len() {
        let token = tokens.list[index];
        statement = if token.kind == Kind::Close { statement } else { token.owner };
        let starts = statement != begun;
        if starts || nest.units.is_empty() || nest.is_joint(tokens, index) {
            begun = statement;
            owner = nest.begin(tokens, index, &statements[token.owner as usize], starts);
        }
        if token.kind == Kind::Close
            && let Some(opener) = nest.close(tokens, index)
        {
            (tokens.list[index].partner, tokens.list[opener].partner) = (opener as u32, index as u32);
            owner = tokens.list[opener].owner;
        } else if token.kind == Kind::Open {
            nest.brackets.push(index);
        }
        tokens.list[index].owner = owner;
        let unit = &mut nest.units[owner as usize];
        unit.tokens.end = index + 1;
        // What follows the block of an `else` goes on with the statement that holds its `if`.
        if tokens.bytes(index) == b"}" && is_else_after_block(tokens, unit.tokens.start) {
            owner = unit.parent.map_or(owner, |parent| parent as u32);
        }
    }
    nest.units
}

fn is_else_after_block(tokens: &Tokens, index: usize) -> bool {
    tokens.list[index].style == Style::Rust && tokens.bytes(index) == b"else" && tokens.before(index) == b"}"
}

#[derive(Default)]
struct Nest {
    units: Vec<Unit>,
    /// The tokens that opened the brackets around this place.
    brackets: Vec<usize>,
    /// The indentation of each unit around this place, outermost first.
    indents: Vec<(u32, usize)>,
}

impl Nest {
    fn begin(&mut self, tokens: &Tokens, index: usize, statement: &Statement, counts: bool) -> u32 {
        let by_bracket = self.brackets.last().map(|&opener| tokens.list[opener].owner as usize);
        let parent = match tokens.list[index].style {
            Style::Prose => None,
            style if style.nests_by_brackets() => self.braceless_parent(tokens, index).or(by_bracket),
            _ => self.indented_parent(tokens, index).max(by_bracket),
        };
        self.units.push(Unit {
            tokens: index..index + 1,
            language: statement.language,
            test: statement.test,
            counts,
            parent,
            class: Class::Step,
            span: 1,
            fingerprint: 0,
            tree: 0,
        });
        self.units.len() as u32 - 1
    }

    /// The `if (a)` of `if (a) b;`, which is then the same as `if (a) { b; }`.
    fn braceless_parent(&self, tokens: &Tokens, index: usize) -> Option<usize> {
        let last = tokens.list.get(index.checked_sub(1)?)?;
        if is_else_after_block(tokens, index) {
            let branch = &self.units[last.owner as usize];
            return if is_else_after_block(tokens, branch.tokens.start) {
                branch.parent
            } else {
                Some(last.owner as usize)
            };
        }
        let is_header = match tokens.before(index) {
            b")" => {
                let keyword = (last.partner as usize).wrapping_sub(1);
                matches!(tokens.bytes(keyword), b"if" | b"for" | b"while" | b"foreach")
                    && tokens.before(keyword) != b"."
            }
            word => word == b"else",
        };
        is_header.then_some(last.owner as usize)
    }

    fn indented_parent(&mut self, tokens: &Tokens, index: usize) -> Option<usize> {
        let token = tokens.list[index];
        if !token.leads {
            let previous = tokens.list.get(index.checked_sub(1)?)?.owner as usize;
            return if tokens.before(index) == b";" { self.units[previous].parent } else { Some(previous) };
        }
        let margin = tokens.text[..token.start as usize].iter().rev().take_while(|&&byte| byte != b'\n');
        // A list in YAML belongs to the key above it, whether it is indented or not.
        let dash = u32::from(token.style == Style::Yaml && tokens.bytes(index) == b"-");
        let indent =
            margin.map(|&byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).fold(dash, u32::saturating_add);
        let mut aligned = None;
        while let Some((outer, unit)) = self.indents.pop_if(|(outer, _)| *outer >= indent) {
            aligned = (outer == indent).then_some(unit);
        }
        let outer = self.indents.last().map(|&(_, unit)| unit);
        if ends_block(tokens, index) {
            return aligned.or(outer);
        }
        self.indents.push((indent, self.units.len()));
        outer
    }

    /// The opener of the closing bracket at `index`. A shell's `case` has closers with none.
    fn close(&mut self, tokens: &Tokens, index: usize) -> Option<usize> {
        self.brackets.pop_if(|opener| {
            matches!((tokens.bytes(*opener), tokens.bytes(index)), (b"(", b")") | (b"[", b"]") | (b"{", b"}"))
        })
    }

    /// Whether the token begins something between statements that is none itself, such as `else` or `end`.
    fn is_joint(&self, tokens: &Tokens, index: usize) -> bool {
        let token = tokens.list[index];
        if token.kind != Kind::Word {
            return ends_block(tokens, index);
        }
        let previous = tokens.before(index);
        let stands_alone = match token.style {
            Style::Prose => false,
            Style::Python => token.leads && self.brackets.is_empty(),
            _ => {
                matches!(previous, b";" | b"{" | b"}")
                    || (token.leads && !matches!(previous, b"," | b"(" | b"."))
            }
        };
        stands_alone && (ends_block(tokens, index) || is_joint_word(tokens.bytes(index)))
    }
}

fn is_joint_word(word: &[u8]) -> bool {
    matches!(
        word,
        b"else" | b"try" | b"finally" | b"do" | b"case" | b"default" | b"begin" | b"ensure" | b"private"
    )
}

fn ends_block(tokens: &Tokens, index: usize) -> bool {
    match (tokens.list[index].style, tokens.bytes(index)) {
        (Style::Markup | Style::Script, b"<") => tokens.bytes(index + 1) == b"/",
        (Style::Worded | Style::Plain | Style::Sql, word) => {
            matches!(word, b"end" | b"END" | b"fi" | b"done" | b"esac")
        }
        _ => false,
    }
}
