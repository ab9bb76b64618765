//! The kinds of comment and string that languages have, and a language's rules for finding them.

use super::{Language, lexicons, row};

/// Text that, in the right place, opens a token.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub open: &'static str,
    pub place: Place,
    pub token: Token,
}

/// Where an opener counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    /// This many bytes into a line.
    Column(usize),
    /// After nothing but indentation.
    LineStart,
    /// After white space or one of these bytes, as a shell's `#` is.
    AfterSpaceOr(&'static str),
    /// Not straight after one of these bytes.
    NotAfter(&'static str),
    /// Not straight after a name, of which `'` may be part.
    NotAfterName,
    /// Not straight after a name or a closing bracket, where `'` is a prime or a transpose.
    Detached,
    /// Straight after one of these space-separated prefixes, as in `r"…"`.
    Prefixed(&'static str),
    /// Where an expression may start, so that `/` cannot divide.
    Operand,
    /// The same, or after the `)` that closes the head of an `if`, `while` or `for`.
    OperandOrBody,
    /// Where an expression may start, or as the first argument of a call without brackets.
    Argument,
    /// Where a YAML value starts.
    Scalar,
}

/// What an opener opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// Nothing: it only looks like the start of something else, as PHP's `#[` does.
    Code,
    /// Nothing, and the next byte opens nothing either.
    Escape,
    /// The end of the code, and a return to the page around it.
    Exit,
    LineComment,
    /// A line comment that a final backslash carries on to the next line.
    SplicedComment,
    /// A line comment that this text ends early.
    CommentUntil(&'static str),
    /// This many digits in the margin of a punched card, which are a comment.
    SequenceNumber(u8),
    /// A comment that takes in the more deeply indented lines below.
    IndentedComment,
    BlockComment {
        close: &'static str,
        nested: bool,
    },
    /// OCaml's nested `(* … *)`, in which a string hides a closer.
    CommentWithStrings,
    /// A comment through the line that starts with this text, or with none, to the end of the file.
    CommentLines(Option<&'static str>),
    Quote(Quote),
    /// One character between apostrophes. Any other apostrophe is a lifetime, a prime or a separator.
    Character,
    /// A string to the end of the line.
    LineString,
    /// A raw string that closes with its quotes and as many `#` as precede them.
    HashFenced,
    /// A raw string that closes with as many quotes as open it.
    QuoteFenced,
    /// C++'s `R"tag(…)tag"`.
    Tagged,
    /// R's `r"--(…)--"`, with any kind of bracket and any number of dashes.
    DashFenced,
    /// Postgres's `$tag$…$tag$`: a string or a function's body.
    DollarQuoted,
    /// `[==[…]==]`, whose first `[` ends the opener.
    LongBracket {
        comment: bool,
    },
    /// This many strings between delimiters of the writer's choice, as in `%w(…)` and `s/…/…/`.
    Delimited(u8),
    /// A here-document. `spaced` allows space before its tag.
    Heredoc {
        spaced: bool,
    },
    /// YAML's `|` and `>`.
    BlockScalar,
    Regex {
        multiline: bool,
    },
    /// A JSX element.
    Element,
}

/// A string with a fixed closer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quote {
    pub close: &'static str,
    pub escape: Option<u8>,
    /// Whether it may hold a line break. If not, an unclosed one ends with its line.
    pub multiline: bool,
    /// What opens code inside it, ending in the bracket to match. A lone `{` opens a format field.
    pub hole: &'static str,
    /// The bytes that, straight after the closer, make an escape of it. Most often that is the closer again.
    pub unless_before: &'static str,
    /// Whether only some dialects have the escape. It then hides no closer until one has a letter or digit after it.
    pub doubtful: bool,
}

impl Quote {
    /// On one line, with backslash escapes.
    pub const fn new(close: &'static str) -> Self {
        Self { close, escape: Some(b'\\'), multiline: false, hole: "", unless_before: "", doubtful: false }
    }

    pub const fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    pub const fn raw(self) -> Self {
        Self { escape: None, ..self }
    }

    pub const fn doubled(self) -> Self {
        self.unless_before(self.close)
    }

    pub const fn unless_before(self, bytes: &'static str) -> Self {
        Self { unless_before: bytes, ..self }
    }

    pub const fn doubtful(self) -> Self {
        Self { doubtful: true, ..self }
    }

    pub const fn escape(self, escape: u8) -> Self {
        Self { escape: Some(escape), ..self }
    }

    pub const fn hole(self, hole: &'static str) -> Self {
        Self { hole, ..self }
    }

    /// The rule for this string, opened by `open`.
    pub const fn after(self, open: &'static str) -> Rule {
        Rule::new(open, Token::Quote(self))
    }

    /// The rule for this string, opened as it is closed.
    pub const fn rule(self) -> Rule {
        self.after(self.close)
    }
}

impl Rule {
    pub const fn new(open: &'static str, token: Token) -> Self {
        Self { open, place: Place::Anywhere, token }
    }

    pub const fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }
}

impl Language {
    /// Its rules, in the order to try them: longest opener first, then as listed.
    ///
    /// A language with a lexicon takes from tokei only the comments whose openers the lexicon lacks.
    pub(in crate::count) fn rules(self) -> Vec<Rule> {
        let base = self.base();
        let lexicon = row(lexicons::TABLE, self);
        let mut rules = lexicon.map_or_else(|| quotes(base), |lexicon| lexicon.to_vec());
        let block = |nested| move |&(open, close)| Rule::new(open, Token::BlockComment { close, nested });
        let comments: Vec<_> = (base.line_comments().iter().map(|open| Rule::new(open, Token::LineComment)))
            .chain(base.multi_line_comments().iter().map(block(base.allows_nested())))
            .chain(base.nested_comments().iter().map(block(true)))
            .filter(|comment| rules.iter().all(|rule| rule.open != comment.open))
            .collect();
        // Comments first, so that they win where tokei lists one opener as both.
        rules.splice(..0, comments);
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.open.len()));
        rules
    }
}

/// tokei's strings. Plain quotes end with their line, so that a stray one spoils no other line.
fn quotes(base: tokei::LanguageType) -> Vec<Rule> {
    let verbatim =
        base.verbatim_quotes().iter().map(|&(open, close)| Quote::new(close).raw().multiline().after(open));
    let escaped = base.quotes().iter().chain(base.doc_quotes()).map(|&(open, close)| {
        Quote { multiline: !matches!(close, "\"" | "'"), ..Quote::new(close) }.after(open)
    });
    verbatim.chain(escaped).collect()
}
