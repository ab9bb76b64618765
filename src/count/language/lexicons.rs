//! Each language's strings, and the comments that tokei's tables lack or place too freely.

use super::rule::Place::*;
use super::rule::Token::{
    BlockComment, BlockScalar, Character, Code, CommentLines, CommentUntil, CommentWithStrings, DashFenced,
    Delimited, DollarQuoted, Element, Escape, Exit, HashFenced, Heredoc, IndentedComment, LineComment,
    LineString, LongBracket, QuoteFenced, Regex, SequenceNumber, SplicedComment, Tagged,
};
use super::rule::{Quote, Rule, Token};

const fn rule(open: &'static str, token: Token) -> Rule {
    Rule::new(open, token)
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

/// A number in columns 73 to 80.
const fn right(digit: &'static str) -> Rule {
    rule(digit, SequenceNumber(8)).at(Column(72))
}

/// Rules by language.
#[rustfmt::skip]
pub const TABLE: &[(&str, &[Rule])] = &[
    ("C, Objective-C, GLSL, HLSL, OpenCL, Device Tree, Yacc, Lex", &[SPLICED, STARRED, DOUBLE.rule(), CHARACTER]),
    ("C Header, C++, C++ Header, C++ Module, Objective-C++, CUDA, Arduino C++, Metal Shading Language", &[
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
    ("Apex, Solidity, Protocol Buffers, Thrift", &[STARRED, DOUBLE.rule(), SINGLE.rule()]),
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
        DOUBLE.raw().rule().at(Prefixed("r")), SINGLE.raw().rule().at(Prefixed("r")),
        TRIPLE.hole("${").rule(), TRIPLE_SINGLE.hole("${").rule(), DOUBLE.hole("${").rule(), SINGLE.hole("${").rule(),
    ]),
    ("Rust, LALRPOP, Rusty Object Notation", &[
        rule("\"", HashFenced).at(Prefixed("r br cr #")), LONG_DOUBLE.rule(), CHARACTER,
    ]),
    ("Go, Odin, Templ", &[BACKTICK.raw().rule(), DOUBLE.rule(), CHARACTER]),
    ("V", &[LONG_DOUBLE.rule(), LONG_SINGLE.rule(), Quote::new("`").rule()]),
    ("D", &[BACKTICK.raw().rule(), LONG_DOUBLE.raw().rule().at(Prefixed("r")), LONG_DOUBLE.rule(), CHARACTER]),
    ("Zig", &[rule("\\\\", LineString), DOUBLE.rule(), CHARACTER]),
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
    ("Python, Cython, Mojo, Bazel, Scons, Snakemake, GDScript", &[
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
        Quote::new("\0").raw().multiline().after("__DATA__").at(Column(0)),
        LONG_DOUBLE.rule(), LONG_SINGLE.rule().at(NotAfterName), BACKTICK.rule(), rule("$", Escape), HEREDOC,
        perl_operator("q", 1), perl_operator("qq", 1), perl_operator("qw", 1), perl_operator("qr", 1),
        perl_operator("qx", 1), perl_operator("m", 1), perl_operator("s", 2), perl_operator("tr", 2),
        perl_operator("y", 2), rule("//", Code), rule("/", Regex { multiline: true }).at(Operand),
    ]),
    ("Shell, BASH, Zsh, Korn shell, Ebuild, Pacman's makepkg", &[
        WORD_HASH, BACKSLASH, rule("<<<", Code), SHELL_HEREDOC,
        LONG_DOUBLE.hole("$(").rule(), LONG_SINGLE.after("$'"), LONG_SINGLE.raw().rule(),
    ]),
    ("Fish, C Shell, Nushell, Elvish", &[WORD_HASH, BACKSLASH, LONG_DOUBLE.rule(), SINGLE.raw().rule()]),
    ("PowerShell", &[
        WORD_HASH, rule("`", Escape), Quote::new("\n\"@").raw().multiline().after("@\""),
        Quote::new("\n'@").raw().multiline().after("@'"),
        LONG_DOUBLE.escape(b'`').hole("$(").rule(), LONG_SINGLE.raw().rule(),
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
        Quote::new("''").raw().multiline().hole("${").unless_before("$'\\").rule().at(NotAfterName),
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
        nested("%{", "%}").at(LineStart), LINE_HASH, DOUBLE.raw().rule(), SINGLE.raw().doubled().rule().at(Detached),
    ]),
    ("Nim", &[nested("#[", "]#"), TRIPLE.raw().rule(), DOUBLE.rule().at(Detached), DOUBLE.raw().rule(), CHARACTER]),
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
        LONG_SINGLE.doubled().rule().at(Prefixed("E e")), LONG_SINGLE.doubtful().rule(), DOUBLE.doubtful().rule(),
        // Oracle's `$$PLSQL_LINE` and its kin open nothing.
        rule("$$PLSQL_", Code), rule("$$plsql_", Code), rule("$", DollarQuoted).at(Detached), LINE_HASH,
    ]),
    ("Pascal", &[
        Quote::new("}").raw().after("{$"), block("{", "}"), block("(*", "*)"), SINGLE.raw().rule(),
    ]),
    ("Ada, VHDL", &[DOUBLE.raw().rule(), CHARACTER.at(Detached)]),
    ("Visual Basic, VB6/VBA, VBScript", &[
        rule("REM", LineComment).at(LineStart), rule("Rem", LineComment).at(LineStart),
        rule("rem", LineComment).at(LineStart), DOUBLE.raw().rule(),
    ]),
    ("FORTRAN Legacy", &[
        rule("c", LineComment).at(Column(0)), rule("C", LineComment).at(Column(0)), rule("*", LineComment).at(Column(0)),
        DOUBLE.raw().rule(), SINGLE.raw().rule(),
    ]),
    ("FORTRAN Modern", &[DOUBLE.raw().rule(), SINGLE.raw().rule()]),
    ("COBOL", &[
        rule("*", LineComment).at(Column(6)), rule("/", LineComment).at(Column(6)), rule("*", LineComment).at(Column(0)),
        rule("*>", LineComment), DOUBLE.raw().rule(), SINGLE.raw().rule(),
        left("0"), left("1"), left("2"), left("3"), left("4"),
        left("5"), left("6"), left("7"), left("8"), left("9"),
        right("0"), right("1"), right("2"), right("3"), right("4"),
        right("5"), right("6"), right("7"), right("8"), right("9"),
    ]),
    ("JCL", &[rule("//*", LineComment).at(Column(0)), SINGLE.raw().rule()]),
    ("CICS BMS", &[rule("*", LineComment).at(Column(0)), SINGLE.raw().rule()]),
    ("PL/I", &[STARRED, SINGLE.raw().rule(), DOUBLE.raw().rule()]),
    ("REXX", &[NESTED_STARRED, SINGLE.raw().rule(), DOUBLE.raw().rule()]),
    ("ANTLR", &[SINGLE.rule(), Quote::new("]").after("[")]),
    ("Smalltalk", &[rule("$", Escape), LONG_SINGLE.raw().rule()]),
    ("ABAP", &[rule("*", LineComment).at(Column(0)), SINGLE.raw().rule()]),
    ("Stata", &[rule("*", LineComment).at(LineStart), DOUBLE.raw().rule()]),
    ("Vim Script", &[rule("\"", LineComment).at(LineStart), DOUBLE.rule(), SINGLE.raw().rule()]),
    ("GNU Style Assembly", &[
        rule("# ", LineComment).at(LineStart), rule("@ ", LineComment), rule(";", LineComment).at(LineStart), DOUBLE.rule(),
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
    ("TOML", &[TRIPLE.rule(), TRIPLE_SINGLE.raw().rule(), DOUBLE.rule(), SINGLE.raw().rule()]),
    ("INI, Configuration, Properties, Fluent, PO File", &[LINE_HASH, rule(";", LineComment).at(LineStart)]),
    ("TeX", &[BACKSLASH]),
    ("AsciiDoc", &[rule("//", LineComment).at(Column(0)), rule("////", CommentLines(Some("////"))).at(Column(0))]),
    ("Org", &[rule("# ", LineComment).at(LineStart)]),
];
