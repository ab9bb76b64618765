//! The ways in which languages divide code into statements.

use super::{Kind, Language, grammars, row};

/// How the statements of a language are found.
#[derive(Debug, Clone, Copy)]
pub enum Family {
    /// One to a line, unless a backslash joins lines.
    Lines,
    /// By separators, brackets and keywords.
    Blocks(&'static Grammar),
    /// The same, or one to a line in a file with no semicolon: Sass has both forms.
    BlocksOrLines(&'static Grammar),
    /// By alignment, as in Haskell.
    Offside,
    /// By nesting, as in Lisp.
    Forms,
}

/// What a keyword does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// Is no statement, and one may follow: `else`.
    Silent,
    /// Is no statement, nor is what follows it: `end`.
    Closer,
    /// Wherever it stands, a statement follows: `then`.
    Opener,
    /// Wherever it stands, a statement follows its parameters: Lua's `function`.
    Function,
    /// Wherever it stands, it starts a statement: SQL's `SELECT`.
    Leader,
    /// Starts a statement that ends with its parentheses: C's `if`.
    Condition,
    /// Starts a statement that ends with a colon: `case`, and Python's `if`.
    Label,
    /// Starts a statement that only a block ends: Go's `for`.
    Clauses,
    /// Comes before the word that matters: `pub`.
    Modifier,
    /// Declares members with commas between them: Rust's `struct`.
    Members,
    /// Declares many things, if parentheses follow: Go's `const`.
    Group,
}

/// How a `{` that starts a value is told from one that starts a block.
#[derive(Debug, Clone, Copy)]
pub enum Literals {
    Never,
    Always,
    /// After one of these tokens.
    After(&'static [&'static str]),
    /// When it touches the type before it, as in Go.
    Touching,
    /// When it holds fields, as in Rust.
    Fields,
}

/// A language of the [`Family::Blocks`] family.
#[derive(Debug, Clone, Copy)]
pub struct Grammar {
    /// The bytes that end a statement. A full stop does so only before white space.
    pub separators: &'static str,
    /// The brackets inside which nothing ends. Braces are always followed.
    pub brackets: &'static str,
    /// Tokens that end a line whose statement goes on.
    pub trailing: &'static [&'static str],
    /// Tokens that carry on the statement of the line, or the block, before.
    pub leading: &'static [&'static str],
    /// The column in which any mark carries on the line before.
    pub continuation_column: Option<usize>,
    pub literals: Literals,
    /// Keywords, with spaces between them.
    pub words: &'static [(Word, &'static str)],
    pub ignore_case: bool,
    /// Whether the last statement of a block needs no separator.
    pub tails: bool,
    /// Whether `#` starts a preprocessor line.
    pub directives: bool,
    /// Whether `=>` makes an arm, and commas part arms.
    pub arms: bool,
    /// Whether square brackets hold statements.
    pub square_blocks: bool,
    /// Whether a block may open with `|parameters|`.
    pub piped_parameters: bool,
    /// The byte that starts an attribute or decorator, which belongs to the statement after it.
    pub attribute: Option<u8>,
    /// A string that is a whole statement, after one of these prefixes, is a comment, unless it ends a block.
    pub docstrings: &'static [&'static str],
}

impl Language {
    /// How its statements are found.
    pub(in crate::count) fn family(self) -> Family {
        row(grammars::TABLE, self).copied().unwrap_or(match self.kind() {
            Kind::Programming => Family::Blocks(&grammars::COMMON),
            _ => Family::Lines,
        })
    }
}
