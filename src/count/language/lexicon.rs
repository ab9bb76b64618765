//! The kinds of comment and string that languages have, and each language's rules for finding them.

use super::{Language, row};
use Place::*;
use Token::{
    BlockComment, BlockScalar, Bracketed, Character, Code, CommentLines, CommentUntil, CommentWithStrings,
    DashFenced, Delimited, DollarQuoted, Element, Escape, Exit, HashFenced, Heredoc, IndentedComment,
    LineComment, LongBracket, QuoteFenced, Regex, SequenceNumber, SplicedComment, Tagged,
};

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
    /// First in its line or after its number, and before white space or one of these bytes.
    BeforeSpaceOr(&'static str),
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
    /// After a semicolon, or before all other code.
    StatementStart,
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
    /// A raw string that closes with its quotes and as many `#` as precede them.
    HashFenced,
    /// A raw string that closes with as many quotes as open it.
    QuoteFenced,
    /// C++'s `R"tag(…)tag"`.
    Tagged,
    /// R's `r"--(…)--"`, with any kind of bracket and any number of dashes.
    DashFenced,
    /// Oracle's `q'[…]'`, with any bracket or other delimiter.
    Bracketed,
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
    const fn new(close: &'static str) -> Self {
        Self { close, escape: Some(b'\\'), multiline: false, hole: "", unless_before: "", doubtful: false }
    }

    const fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    const fn raw(self) -> Self {
        Self { escape: None, ..self }
    }

    const fn doubled(self) -> Self {
        Self { unless_before: self.close, ..self }
    }

    const fn hole(self, hole: &'static str) -> Self {
        Self { hole, ..self }
    }

    /// The rule for this string, opened by `open`.
    const fn after(self, open: &'static str) -> Rule {
        rule(open, Token::Quote(self))
    }

    /// The rule for this string, opened as it is closed.
    const fn rule(self) -> Rule {
        self.after(self.close)
    }
}

impl Rule {
    const fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }
}

impl Language {
    /// Its rules, in the order to try them: longest opener first, then as listed.
    ///
    /// A language with a lexicon takes from tokei only the comments whose openers the lexicon lacks.
    pub(in crate::count) fn rules(self) -> Vec<Rule> {
        let Some(base) = self.base() else { return Vec::new() };
        let lexicon = row(TABLE, self);
        let mut rules = lexicon.map_or_else(|| quotes(base), |lexicon| lexicon.to_vec());
        let block = |nested| move |&(open, close)| rule(open, Token::BlockComment { close, nested });
        let comments: Vec<_> = (base.line_comments().iter().map(|open| rule(open, Token::LineComment)))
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

const fn rule(open: &'static str, token: Token) -> Rule {
    Rule { open, place: Anywhere, token }
}

const fn block(open: &'static str, close: &'static str) -> Rule {
    rule(open, BlockComment { close, nested: false })
}

const fn nested(open: &'static str, close: &'static str) -> Rule {
    rule(open, BlockComment { close, nested: true })
}

const DOUBLE: Quote = Quote::new("\"");
const SINGLE: Quote = Quote::new("'");
const LONG_DOUBLE: Quote = DOUBLE.multiline();
const LONG_SINGLE: Quote = SINGLE.multiline();
const BACKTICK: Quote = Quote::new("`").multiline();
const TRIPLE: Quote = Quote::new("\"\"\"").multiline();
const TRIPLE_SINGLE: Quote = Quote::new("'''").multiline();

const CHARACTER: Rule = rule("'", Character);
const BACKSLASH: Rule = rule("\\", Escape);
const SPLICED: Rule = rule("//", SplicedComment);
const STARRED: Rule = block("/*", "*/");
const NESTED_STARRED: Rule = nested("/*", "*/");
const WORD_HASH: Rule = rule("#", LineComment).at(AfterSpaceOr(";&|("));
const LINE_HASH: Rule = rule("#", LineComment).at(LineStart);
const SHEBANG: Rule = rule("#!/", LineComment).at(Column(0));
const REGEX: Rule = rule("/", Regex { multiline: false }).at(Operand);
const SCRIPT_REGEX: Rule = REGEX.at(OperandOrBody);
const HEREDOC: Rule = rule("<<", Heredoc { spaced: false });
const SHELL_HEREDOC: Rule = rule("<<", Heredoc { spaced: true });
const TEMPLATE: Rule = BACKTICK.hole("${").rule();
const PIPED: Rule = Quote::new("|}").raw().multiline().after("{|");
const URL: Rule = Quote::new(")").after("url(");
const SLASHES: Rule = rule("//", LineComment);
const CARD_STAR: Rule = rule("*", LineComment).at(Column(0));
const RAW_DOUBLE: Rule = DOUBLE.raw().rule();
const RAW_SINGLE: Rule = SINGLE.raw().rule();
/// Closed by the end of its line.
const REST_OF_LINE: Quote = Quote::new("\0").raw();
const FORMATTED: &str = "f F rf fr Rf fR rF Fr RF FR t";

const fn perl_operator(name: &'static str, parts: u8) -> Rule {
    rule(name, Delimited(parts)).at(NotAfter("$@%&*>-:#\\"))
}

const fn pod(open: &'static str) -> Rule {
    rule(open, CommentLines(Some("=cut"))).at(Column(0))
}

/// A number in columns 1 to 6 of a card.
const fn left(digit: &'static str) -> Rule {
    rule(digit, SequenceNumber(6)).at(Column(0))
}

/// The four digits with which Natural's editor numbers a line.
const fn numbered(digit: &'static str) -> Rule {
    rule(digit, SequenceNumber(4)).at(Column(0))
}

/// A number in columns 73 to 80.
const fn right(digit: &'static str) -> Rule {
    rule(digit, SequenceNumber(8)).at(Column(72))
}

/// A preprocessor line, where other lines that start with `#` are comments.
const fn directive(open: &'static str) -> Rule {
    rule(open, Code)
}

/// Rules by language.
#[rustfmt::skip]
pub const TABLE: &[(&str, &[Rule])] = &[
    ("C, Objective-C, GLSL, HLSL, OpenCL, Device Tree, Yacc, Lex, AIDL, AngelScript, AspectJ, ISPC, MQL4, \
      MQL5, Pawn, Pro*C, SourcePawn, Move, Sway, Noir", &[SPLICED, STARRED, DOUBLE.rule(), CHARACTER]),
    ("C Header, C++, C++ Header, C++ Module, Objective-C++, CUDA, Arduino C++, Metal Shading Language, HIP", &[
        SPLICED, rule("\"", Tagged).at(Prefixed("R LR uR UR u8R")), DOUBLE.rule(), CHARACTER,
    ]),
    ("C#", &[
        LONG_DOUBLE.raw().doubled().hole("{").rule().at(Prefixed("$@ @$")),
        LONG_DOUBLE.raw().doubled().rule().at(Prefixed("@")),
        DOUBLE.hole("{").rule().at(Prefixed("$")),
        rule("\"\"\"", QuoteFenced).at(NotAfter("@$")),
        rule("\"\"\"", QuoteFenced).at(Prefixed("$ $$ $$$")),
        DOUBLE.rule(), CHARACTER,
    ]),
    ("Java, Processing", &[TRIPLE.rule(), DOUBLE.rule(), CHARACTER]),
    ("Apex, Solidity, Protocol Buffers, Thrift, Gosu, DataWeave", &[STARRED, DOUBLE.rule(), SINGLE.rule()]),
    ("Kotlin", &[TRIPLE.raw().hole("${").rule(), DOUBLE.hole("${").rule(), Quote::new("`").raw().rule(), CHARACTER]),
    ("Scala", &[
        NESTED_STARRED, TRIPLE.raw().rule(), DOUBLE.hole("${").rule().at(Prefixed("s f")), DOUBLE.rule(), CHARACTER,
    ]),
    ("Groovy, Nextflow", &[
        SHEBANG, TRIPLE.hole("${").rule(), TRIPLE_SINGLE.rule(), DOUBLE.hole("${").rule(), SINGLE.rule(), REGEX,
    ]),
    ("Swift", &[
        rule("\"\"\"", HashFenced).at(Prefixed("# ## ###")), rule("\"", HashFenced).at(Prefixed("# ## ###")),
        TRIPLE.hole("\\(").rule(), DOUBLE.hole("\\(").rule(), Quote::new("/#").multiline().after("#/"),
    ]),
    ("Dart", &[
        NESTED_STARRED,
        TRIPLE.raw().rule().at(Prefixed("r")), TRIPLE_SINGLE.raw().rule().at(Prefixed("r")),
        RAW_DOUBLE.at(Prefixed("r")), RAW_SINGLE.at(Prefixed("r")),
        TRIPLE.hole("${").rule(), TRIPLE_SINGLE.hole("${").rule(), DOUBLE.hole("${").rule(), SINGLE.hole("${").rule(),
    ]),
    ("Rust, LALRPOP, Rusty Object Notation", &[
        rule("\"", HashFenced).at(Prefixed("r br cr #")), LONG_DOUBLE.rule(), CHARACTER,
    ]),
    ("Go, Odin, Templ, Gno, Hare", &[BACKTICK.raw().rule(), DOUBLE.rule(), CHARACTER]),
    ("V", &[LONG_DOUBLE.rule(), LONG_SINGLE.rule(), Quote::new("`").rule()]),
    ("D", &[BACKTICK.raw().rule(), LONG_DOUBLE.raw().rule().at(Prefixed("r")), LONG_DOUBLE.rule(), CHARACTER]),
    ("Zig", &[REST_OF_LINE.after("\\\\"), DOUBLE.rule(), CHARACTER]),
    ("JavaScript, JSX, TSX", &[
        SHEBANG, DOUBLE.rule(), SINGLE.rule(), TEMPLATE, SCRIPT_REGEX, rule("<", Element).at(Operand),
    ]),
    ("TypeScript, Ark TypeScript, QML, ActionScript", &[SHEBANG, DOUBLE.rule(), SINGLE.rule(), TEMPLATE, SCRIPT_REGEX]),
    ("CoffeeScript, LiveScript", &[
        rule("####", LineComment), TRIPLE.hole("#{").rule(), TRIPLE_SINGLE.rule(), LONG_DOUBLE.hole("#{").rule(),
        LONG_SINGLE.rule(), Quote::new("///").multiline().rule(), REGEX,
    ]),
    ("PHP", &[
        rule("?>", Exit), rule("#[", Code), rule("#", CommentUntil("?>")), rule("//", CommentUntil("?>")),
        rule("<<<", Heredoc { spaced: true }), LONG_DOUBLE.rule(), LONG_SINGLE.rule(), BACKTICK.rule(),
    ]),
    ("Python, Cython, Mojo, Bazel, Scons, Snakemake, GDScript, Vyper, Sage", &[
        TRIPLE.rule(), TRIPLE_SINGLE.rule(),
        DOUBLE.hole("{").rule().at(Prefixed(FORMATTED)), SINGLE.hole("{").rule().at(Prefixed(FORMATTED)),
        DOUBLE.rule(), SINGLE.rule(),
    ]),
    ("Ruby, Rakefile, Crystal", &[
        rule("=begin", CommentLines(Some("=end"))).at(Column(0)), rule("__END__", CommentLines(None)).at(Column(0)),
        LONG_DOUBLE.hole("#{").rule(), LONG_SINGLE.rule(), BACKTICK.hole("#{").rule().at(NotAfter(".:")),
        rule("$", Escape), rule("?", Escape).at(Operand), HEREDOC,
        rule("%", Delimited(1)).at(Argument), rule("/", Regex { multiline: true }).at(Argument),
    ]),
    ("Perl", &[
        pod("=pod"), pod("=head"), pod("=over"), pod("=item"), pod("=begin"), pod("=for"), pod("=encoding"),
        pod("=back"), rule("__END__", CommentLines(None)).at(Column(0)),
        REST_OF_LINE.multiline().after("__DATA__").at(Column(0)),
        LONG_DOUBLE.rule(), LONG_SINGLE.rule().at(NotAfterName), BACKTICK.rule(), rule("$", Escape), HEREDOC,
        perl_operator("q", 1), perl_operator("qq", 1), perl_operator("qw", 1), perl_operator("qr", 1),
        perl_operator("qx", 1), perl_operator("m", 1), perl_operator("s", 2), perl_operator("tr", 2),
        perl_operator("y", 2), rule("//", Code), rule("/", Regex { multiline: true }).at(Operand),
    ]),
    ("Shell, BASH, Zsh, Korn shell, Ebuild, Pacman's makepkg", &[
        WORD_HASH, BACKSLASH, rule("<<<", Code), SHELL_HEREDOC,
        LONG_DOUBLE.hole("$(").rule(), LONG_SINGLE.after("$'"), LONG_SINGLE.raw().rule(),
    ]),
    ("Fish, C Shell, Nushell, Elvish", &[WORD_HASH, BACKSLASH, LONG_DOUBLE.rule(), RAW_SINGLE]),
    ("PowerShell", &[
        WORD_HASH, rule("`", Escape), Quote::new("\n\"@").raw().multiline().after("@\""),
        Quote::new("\n'@").raw().multiline().after("@'"),
        Quote { escape: Some(b'`'), ..LONG_DOUBLE }.hole("$(").rule(), LONG_SINGLE.raw().rule(),
    ]),
    ("Batch", &[
        rule("::", LineComment).at(LineStart), rule("REM", LineComment).at(LineStart),
        rule("rem", LineComment).at(LineStart), rule("Rem", LineComment).at(LineStart),
        rule("@REM", LineComment).at(LineStart), rule("@rem", LineComment).at(LineStart),
    ]),
    ("Dockerfile", &[LINE_HASH, HEREDOC]),
    ("Makefile, Automake, Just, QMake", &[rule("#", LineComment).at(NotAfter("\\$"))]),
    ("CMake", &[rule("#[", LongBracket { comment: true }), rule("[", LongBracket { comment: false }), BACKSLASH, LONG_DOUBLE.rule()]),
    ("HCL", &[HEREDOC, DOUBLE.hole("${").rule()]),
    ("Nix", &[
        LONG_DOUBLE.hole("${").rule(),
        Quote { unless_before: "$'\\", ..Quote::new("''") }.raw().multiline().hole("${").rule().at(NotAfterName),
    ]),
    ("TCL", &[rule("#", LineComment).at(AfterSpaceOr(";")), BACKSLASH, DOUBLE.rule()]),
    ("AWK", &[DOUBLE.rule(), REGEX]),
    ("Lua", &[
        SHEBANG, block("--[[", "]]"), rule("--[", LongBracket { comment: true }),
        rule("[", LongBracket { comment: false }), DOUBLE.rule(), SINGLE.rule(),
    ]),
    ("R", &[
        rule("\"", DashFenced).at(Prefixed("r R")), rule("'", DashFenced).at(Prefixed("r R")),
        LONG_DOUBLE.rule(), LONG_SINGLE.rule(), Quote::new("`").rule(),
    ]),
    ("Julia", &[TRIPLE.rule(), LONG_DOUBLE.hole("$(").rule().at(Detached), LONG_DOUBLE.rule(), CHARACTER.at(Detached)]),
    ("MATLAB", &[
        nested("%{", "%}").at(LineStart), LINE_HASH, RAW_DOUBLE, SINGLE.raw().doubled().rule().at(Detached),
    ]),
    ("Nim", &[nested("#[", "]#"), TRIPLE.raw().rule(), DOUBLE.rule().at(Detached), RAW_DOUBLE, CHARACTER]),
    ("Elixir", &[
        TRIPLE.hole("#{").rule(), TRIPLE_SINGLE.rule(), LONG_DOUBLE.hole("#{").rule(), LONG_SINGLE.rule(),
        rule("?", Escape).at(Detached), rule("~", Delimited(1)),
    ]),
    ("Erlang", &[SHEBANG, rule("$", Escape), TRIPLE.raw().rule(), LONG_DOUBLE.rule(), SINGLE.rule()]),
    ("Prolog", &[DOUBLE.rule(), SINGLE.rule().at(Detached)]),
    ("Haskell, PureScript, Elm, Idris, Agda, DAML", &[
        Quote::new("#-}").raw().multiline().after("{-#"), rule("-->", Code), rule("--", LineComment).at(NotAfter("<|!*+=")),
        TRIPLE.rule(), DOUBLE.rule(), CHARACTER.at(Detached),
    ]),
    ("OCaml", &[rule("(*", CommentWithStrings), LONG_DOUBLE.rule(), PIPED, CHARACTER.at(Detached)]),
    ("Standard ML (SML), Coq", &[nested("(*", "*)"), LONG_DOUBLE.rule(), PIPED, CHARACTER.at(Detached)]),
    ("F#", &[
        rule("(*)", Code), nested("(*", "*)"), TRIPLE.raw().rule().at(NotAfter("@")),
        LONG_DOUBLE.raw().doubled().rule().at(Prefixed("@ $@")), LONG_DOUBLE.rule(), CHARACTER.at(Detached),
    ]),
    ("Gleam", &[LONG_DOUBLE.rule()]),
    ("Clojure, ClojureC, ClojureScript, Edn, Emacs Lisp, Common Lisp, Scheme, Racket, Fennel, Hy", &[
        BACKSLASH, LONG_DOUBLE.rule(),
    ]),
    ("SQL", &[
        LONG_SINGLE.doubled().rule().at(Prefixed("E e")),
        Quote { doubtful: true, ..LONG_SINGLE }.rule(), Quote { doubtful: true, ..DOUBLE }.rule(),
        // Oracle's `$$PLSQL_LINE` and its kin open nothing.
        rule("$$PLSQL_", Code), rule("$$plsql_", Code), rule("$", DollarQuoted).at(Detached), LINE_HASH,
    ]),
    ("Pascal", &[
        Quote::new("}").raw().after("{$"), block("{", "}"), block("(*", "*)"), RAW_SINGLE,
    ]),
    ("Ada, VHDL", &[RAW_DOUBLE, CHARACTER.at(Detached)]),
    ("Visual Basic, VB6/VBA, VBScript", &[
        rule("REM", LineComment).at(LineStart), rule("Rem", LineComment).at(LineStart),
        rule("rem", LineComment).at(LineStart), RAW_DOUBLE,
    ]),
    ("BASIC, QuickBASIC, FreeBASIC, B4X", &[rule("REM", LineComment), rule("rem", LineComment), RAW_DOUBLE]),
    ("FORTRAN Legacy", &[
        rule("c", LineComment).at(Column(0)), rule("C", LineComment).at(Column(0)), CARD_STAR,
        RAW_DOUBLE, RAW_SINGLE,
    ]),
    ("FORTRAN Modern", &[RAW_DOUBLE, RAW_SINGLE]),
    ("COBOL", &[
        rule("*", LineComment).at(Column(6)), rule("/", LineComment).at(Column(6)), CARD_STAR,
        rule("*>", LineComment), RAW_DOUBLE, RAW_SINGLE,
        left("0"), left("1"), left("2"), left("3"), left("4"),
        left("5"), left("6"), left("7"), left("8"), left("9"),
        right("0"), right("1"), right("2"), right("3"), right("4"),
        right("5"), right("6"), right("7"), right("8"), right("9"),
    ]),
    ("JCL", &[rule("//*", LineComment).at(Column(0)), RAW_SINGLE]),
    ("CICS BMS", &[CARD_STAR, RAW_SINGLE]),
    ("PL/I", &[STARRED, RAW_SINGLE, RAW_DOUBLE, right("0")]),
    ("PL/SQL", &[
        rule("--", LineComment), STARRED, rule("'", Bracketed).at(Prefixed("q Q nq NQ nQ Nq")), LONG_SINGLE.raw().rule(),
        RAW_DOUBLE, rule("REM", LineComment).at(LineStart), rule("rem", LineComment).at(LineStart),
        // SQL*Plus prints the rest of the line.
        REST_OF_LINE.after("prompt").at(LineStart), REST_OF_LINE.after("PROMPT").at(LineStart),
    ]),
    ("RPGLE", &[SLASHES, RAW_SINGLE, REST_OF_LINE.multiline().after("**CTDATA").at(Column(0))]),
    ("RPG", &[
        rule("*", LineComment).at(Column(6)), rule("//", LineComment).at(Column(6)), SLASHES, RAW_SINGLE,
        REST_OF_LINE.multiline().after("**CTDATA").at(Column(0)), REST_OF_LINE.multiline().after("** ").at(Column(0)),
    ]),
    ("DDS", &[rule("*", LineComment).at(Column(6)), RAW_SINGLE]),
    // `*LIBL/*ALL` opens no comment.
    ("CL", &[STARRED.at(AfterSpaceOr(")")), RAW_SINGLE]),
    ("Natural", &[
        // `*DATX` is a variable.
        rule("*", LineComment).at(BeforeSpaceOr("*")), rule("/*", LineComment), RAW_SINGLE, RAW_DOUBLE,
        numbered("0"), numbered("1"), numbered("2"), numbered("3"), numbered("4"),
        numbered("5"), numbered("6"), numbered("7"), numbered("8"), numbered("9"),
    ]),
    ("SAS", &[
        STARRED, block("*", ";").at(StatementStart), block("%*", ";"), rule("%'", Code), rule("%\"", Code),
        LONG_SINGLE.raw().rule(), LONG_DOUBLE.raw().rule(),
        Quote::new(";").raw().multiline().after("datalines;"), Quote::new(";").raw().multiline().after("DATALINES;"),
        Quote::new(";").raw().multiline().after("cards;"), Quote::new(";").raw().multiline().after("CARDS;"),
    ]),
    ("PowerBuilder", &[
        SLASHES, NESTED_STARRED,
        Quote { escape: Some(b'~'), ..DOUBLE }.rule(), Quote { escape: Some(b'~'), ..SINGLE }.rule(),
    ]),
    ("AL, CAP CDS", &[SLASHES, STARRED, RAW_SINGLE, RAW_DOUBLE]),
    ("ABAP CDS", &[SLASHES, rule("--", LineComment), STARRED, SINGLE.rule()]),
    ("OpenEdge ABL", &[
        SLASHES.at(AfterSpaceOr("")), NESTED_STARRED,
        Quote { escape: Some(b'~'), ..LONG_DOUBLE }.rule(), Quote { escape: Some(b'~'), ..LONG_SINGLE }.rule(),
    ]),
    ("ObjectScript", &[
        SLASHES, STARRED, rule(";", LineComment).at(AfterSpaceOr("")), rule("#;", LineComment), rule("##;", LineComment),
        RAW_DOUBLE,
    ]),
    ("M", &[rule(";", LineComment), RAW_DOUBLE]),
    ("xBase", &[
        rule("*", LineComment).at(LineStart), rule("NOTE", LineComment).at(LineStart), rule("&&", LineComment), SLASHES,
        STARRED.at(AfterSpaceOr("(,")), RAW_DOUBLE, RAW_SINGLE,
    ]),
    ("Structured Text", &[
        SLASHES, nested("(*", "*)"), STARRED, Quote::new("}").raw().after("{"),
        Quote { escape: Some(b'$'), ..DOUBLE }.rule(), Quote { escape: Some(b'$'), ..SINGLE }.rule(),
    ]),
    ("Power Query", &[SLASHES, STARRED, LONG_DOUBLE.raw().rule()]),
    ("Reason", &[NESTED_STARRED, LONG_DOUBLE.rule(), PIPED, CHARACTER.at(Detached)]),
    ("Hack", &[rule("<<<", Heredoc { spaced: true }), LONG_DOUBLE.rule(), LONG_SINGLE.rule().at(NotAfterName)]),
    ("HLASM", &[CARD_STAR, rule(".*", LineComment).at(Column(0)), right("0")]),
    ("Assembly, Motorola 68K Assembly", &[rule(";", LineComment), CARD_STAR, DOUBLE.rule(), SINGLE.rule()]),
    ("REXX", &[NESTED_STARRED, RAW_SINGLE, RAW_DOUBLE]),
    ("ANTLR", &[SINGLE.rule(), Quote::new("]").after("[")]),
    ("Smalltalk", &[rule("$", Escape), LONG_SINGLE.raw().rule()]),
    ("ABAP", &[CARD_STAR, RAW_SINGLE]),
    ("Stata", &[rule("*", LineComment).at(LineStart), RAW_DOUBLE]),
    ("Vim Script", &[rule("\"", LineComment).at(LineStart), DOUBLE.rule(), RAW_SINGLE]),
    ("GNU Style Assembly", &[
        LINE_HASH, rule("@", LineComment).at(LineStart), rule("@ ", LineComment), rule(";", LineComment).at(LineStart),
        directive("#if"), directive("#el"), directive("#endif"), directive("#define"), directive("#include"),
        directive("#undef"), directive("#error"), directive("#warning"), directive("#pragma"), directive("#line"),
        DOUBLE.rule(),
    ]),
    ("CSS", &[rule("//", Code), BACKSLASH, DOUBLE.after("url(\""), SINGLE.after("url('"), URL, DOUBLE.rule(), SINGLE.rule()]),
    ("Sass, LESS, PostCSS, Stylus", &[
        rule("//", LineComment).at(NotAfter(":(")), BACKSLASH, DOUBLE.rule(), SINGLE.rule(),
    ]),
    ("Pug", &[rule("//", IndentedComment).at(LineStart), rule("//-", IndentedComment).at(LineStart)]),
    ("Haml", &[rule("-#", IndentedComment).at(LineStart), rule("/", IndentedComment).at(LineStart)]),
    ("Slim", &[rule("/", IndentedComment).at(LineStart)]),
    ("YAML", &[
        rule("#", LineComment).at(AfterSpaceOr("")), LONG_DOUBLE.rule().at(Scalar),
        LONG_SINGLE.raw().doubled().rule().at(Scalar), rule("|", BlockScalar).at(Scalar), rule(">", BlockScalar).at(Scalar),
    ]),
    ("TOML", &[TRIPLE.rule(), TRIPLE_SINGLE.raw().rule(), DOUBLE.rule(), RAW_SINGLE]),
    ("INI, Configuration, Properties, Fluent, PO File", &[LINE_HASH, rule(";", LineComment).at(LineStart)]),
    ("TeX", &[BACKSLASH]),
    ("AsciiDoc", &[rule("//", LineComment).at(Column(0)), rule("////", CommentLines(Some("////"))).at(Column(0))]),
    ("Org", &[rule("# ", LineComment).at(LineStart)]),
];
