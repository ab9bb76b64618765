//! The ways in which languages divide code into statements, and each language's rules.

use super::{Kind, Language, row};
use Body::*;
use Family::*;
use Word::*;

/// How the statements of a language are found.
#[derive(Debug, Clone, Copy)]
pub enum Family {
    /// One to a line, unless a backslash joins lines.
    Lines,
    /// By separators, brackets and keywords.
    Blocks(&'static Grammar),
    /// The same, or one to a line in a file with no semicolon: Sass has both forms.
    BlocksOrLines(&'static Grammar),
    /// RPG's: one to a line that has a letter in column 6, and by this grammar between such lines.
    Specifications(&'static Grammar),
    /// One to a line, unless the line before has a mark in column 72.
    Cards,
    /// One to a line that starts with one of these words or a level number, or that assigns.
    Verbs(&'static str),
    /// M's labels and commands, with spaces between them.
    Commands,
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
    /// Starts a statement that ends at the word which opens its body: PL/SQL's `if` and `procedure`.
    Head(Body),
    /// Opens the body of such a statement, and means nothing in any other: `then`, and `is`.
    Opens(Body),
}

/// What follows a [`Word::Head`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Branch,
    /// Its head may lie inside another statement, as in `create or replace procedure`.
    Routine,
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
    /// The bytes that end a statement. A full stop or a colon does so only before white space.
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
    /// The byte that starts a preprocessor line.
    pub directive: Option<u8>,
    /// Whether commas part the members of every block.
    pub members: bool,
    /// Whether `%name(…)` needs no separator.
    pub macro_calls: bool,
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
        row(TABLE, self).copied().unwrap_or(match self.kind() {
            Kind::Programming if !self.is_rough() => Family::Blocks(&COMMON),
            _ => Family::Lines,
        })
    }
}

/// Statements end at semicolons.
const SEMICOLONS: Grammar = Grammar {
    separators: ";",
    brackets: "()[]",
    trailing: &[],
    leading: &[".", ",", ")", "]", "?", "=", "&&", "||"],
    continuation_column: None,
    literals: Literals::Never,
    words: &[],
    ignore_case: false,
    tails: true,
    directive: None,
    members: false,
    macro_calls: false,
    arms: false,
    square_blocks: false,
    piped_parameters: false,
    attribute: None,
    docstrings: &[],
};

/// Statements end with their lines too, unless an operator joins them. For languages with no row below.
#[rustfmt::skip]
const COMMON: Grammar = Grammar {
    separators: ";\n",
    trailing: &[
        "\\", ",", ".", "=", "+", "-", "&", "|", "%", "^", " *", " /", " <", " >", " ?", "??", "?:", " :", "->", "=>",
        "|>", "<>", "<<", "and", "or", "in",
    ],
    leading: &[".", ",", "?", ": ", "=", "&&", "&.", "|", "+ ", "- ", "* ", "/ ", "->", "<>", "++ ", "and", "or"],
    words: &[(Silent, "else finally begin"), (Closer, "end endif")],
    ..SEMICOLONS
};

const C_WORDS: &[(Word, &str)] = &[
    (Condition, "if for foreach while switch catch elseif elsif unless using lock try synchronized"),
    (Label, "case default"),
    (Silent, "else finally do"),
    (Closer, "endif endforeach endfor endwhile endswitch"),
];

/// Only a condition's parentheses can hold a semicolon, so no others need following.
const C: Grammar = Grammar {
    brackets: "",
    literals: Literals::After(&["=", ",", "(", "{", "return"]),
    words: C_WORDS,
    tails: false,
    directive: Some(b'#'),
    ..SEMICOLONS
};

const JAVA: Grammar = Grammar { directive: None, ..C };

const C_SHARP: Grammar =
    Grammar { words: &[C_WORDS[0], C_WORDS[1], C_WORDS[2], (Closer, "get set init")], ..C };

const PERL: Grammar = Grammar {
    literals: Literals::After(&["=", ",", "(", "[", "{", "}", "]", ">", "$", "@", "%", "return"]),
    ..JAVA
};

const RUST: Grammar = Grammar {
    leading: &[".", ",", ")", "]", "?", "=", "&& ", "|| ", "+ ", "as"],
    literals: Literals::Fields,
    words: &[(Silent, "else"), (Modifier, "pub"), (Members, "struct enum union")],
    arms: true,
    attribute: Some(b'#'),
    ..SEMICOLONS
};

const ZIG: Grammar =
    Grammar { literals: Literals::Touching, words: &[(Silent, "else")], arms: true, ..SEMICOLONS };

#[rustfmt::skip]
const JAVASCRIPT: Grammar = Grammar {
    trailing: &[
        "\\", ",", ".", "=", "+", "-", "&", "|", "%", "^", " *", " /", "<", " >", "?", ":", "=>", "in", "instanceof",
        "extends", "implements", "as", "satisfies", "new", "keyof",
    ],
    leading: &[
        ".", ",", "?", ":", "=", "&", "|", ">", "+ ", "- ", "* ", "/ ", "extends", "implements", "as", "satisfies",
        "instanceof", "from ",
    ],
    literals: Literals::After(&[
        "=", ",", "(", "[", "{", ":", "?", "|", "&", "<", "...", "return", "import", "export", "default", "const", "let",
        "var", "type", "as", "satisfies", "extends", "yield", "throw", "in", "of", "is", "\"",
    ]),
    words: &[(Condition, "if for while switch catch"), (Label, "case default"), (Silent, "else finally")],
    attribute: Some(b'@'),
    ..COMMON
};

const GO: Grammar = Grammar {
    trailing: &[",", ".", "=", "+", "-", "&", "|", "*", "/", "<", ">", "%", "^"],
    leading: &[],
    literals: Literals::Touching,
    words: &[
        (Clauses, "if for switch"),
        (Label, "case default"),
        (Silent, "else"),
        (Group, "import const var type"),
    ],
    ..COMMON
};

const KOTLIN: Grammar = Grammar {
    trailing: &[
        ",", ".", "=", "+", "-", "&", "|", " *", " /", "<", " >", ":", "->", "=>", "in", "to", "by", "with",
        "extends",
    ],
    leading: &[".", ",", "?", ":", "=", "&&", "||", ">", "+ ", "- ", "as", "by", "where", "with", "extends"],
    words: &[(Condition, "if for while catch"), (Silent, "else finally")],
    attribute: Some(b'@'),
    ..COMMON
};

const SWIFT: Grammar = Grammar {
    leading: &[
        ".", ",", "?", ":", "=", "&&", "||", ">", "+ ", "- ", "* ", "/ ", "->", "as", "where", "throws",
    ],
    words: &[(Label, "case default"), (Silent, "else")],
    directive: Some(b'#'),
    ..KOTLIN
};

const PYTHON: Grammar = Grammar {
    trailing: &["\\"],
    leading: &[],
    literals: Literals::Always,
    words: &[
        (Label, "if elif for while try except with def class match case"),
        (Silent, "else finally"),
        (Modifier, "async"),
    ],
    attribute: Some(b'@'),
    docstrings: &["", "r", "u", "R", "U"],
    ..COMMON
};

const RUBY: Grammar = Grammar {
    trailing: &[
        "\\", ",", ".", "=", "+", "-", "&", "|", " *", " /", " ?", ":", "=>", "<<", " <", " >", "and", "or",
    ],
    leading: &[".", "&."],
    literals: Literals::After(&["=", ",", "(", "[", "{", ":", "?", "||", "=>", "<<", "return"]),
    words: &[(Opener, "do then else ensure"), (Closer, "end")],
    piped_parameters: true,
    ..COMMON
};

const LUA: Grammar = Grammar {
    leading: &[".", ",", ":", "=", "+ ", "- ", "* ", "/ ", "and", "or"],
    literals: Literals::Always,
    words: &[(Opener, "do then else repeat"), (Function, "function"), (Leader, "elseif"), (Closer, "end")],
    ..COMMON
};

const ELIXIR: Grammar = Grammar {
    trailing: &[",", "=", "+", "-", "&&", "|", " *", " /", "->", "=>", "<>", ":", "and", "or", "in", "when"],
    leading: &["|", "=", "++ ", "<>", "&&", "::", "when", "and", "or"],
    literals: Literals::Always,
    words: &[(Opener, "do fn else after rescue"), (Closer, "end")],
    docstrings: &["@doc ", "@moduledoc ", "@typedoc "],
    ..COMMON
};

const JULIA: Grammar = Grammar {
    literals: Literals::Always,
    words: &[(Opener, "begin else finally"), (Leader, "elseif catch"), (Closer, "end")],
    docstrings: &[""],
    ..COMMON
};

const SHELL: Grammar = Grammar {
    brackets: "()",
    trailing: &["\\", "|", "&&"],
    leading: &[],
    literals: Literals::After(&["$"]),
    words: &[(Silent, "then do else"), (Closer, "fi done esac end")],
    ..COMMON
};

const POWERSHELL: Grammar = Grammar {
    trailing: &["`", "|", ",", "=", "+", "-and", "-or"],
    leading: &["|"],
    literals: Literals::After(&["@", "$"]),
    ..COMMON
};

/// BASIC, Fortran, MATLAB, Vim script and REXX.
const END_LINES: Grammar = Grammar {
    trailing: &[" _", "&", "...", ",", "+", "="],
    leading: &["&", "\\"],
    literals: Literals::Always,
    words: &[(Silent, "else"), (Closer, "end endif enddo endfor endwhile endfunction endtry next loop wend")],
    ignore_case: true,
    ..COMMON
};

const FIXED_FORTRAN: Grammar = Grammar { continuation_column: Some(5), ..END_LINES };

/// Pascal, Ada and VHDL.
const BEGIN_END: Grammar = Grammar {
    words: &[(Opener, "begin then else do is loop repeat"), (Closer, "end")],
    ignore_case: true,
    ..SEMICOLONS
};

const VERILOG: Grammar = Grammar {
    literals: Literals::Always,
    words: &[(Opener, "begin else end endcase endmodule endfunction endtask endgenerate"), C_WORDS[0]],
    ..SEMICOLONS
};

const SQL: Grammar = Grammar {
    trailing: &["on", "for", "or", "grant", "before", "after", ","],
    words: &[
        (Leader, "select insert update delete create alter drop declare join where exec"),
        (Opener, "begin loop go"),
        (Closer, "end"),
        (Members, "table"),
    ],
    ..BEGIN_END
};

const COBOL: Grammar = Grammar {
    separators: ".",
    trailing: &["cics", "sql", "exit"],
    words: &[(
        Leader,
        "accept add call cancel close compute continue delete display divide evaluate exec exit go goback if \
         initialize inspect merge move multiply open perform read release return rewrite search set sort start \
         stop string subtract unstring when write",
    )],
    ..BEGIN_END
};

/// A statement goes on over as many cards as it needs, so only its operation marks it.
const JCL: Grammar = Grammar {
    separators: "",
    brackets: "",
    words: &[(Leader, "EXEC DD PROC SET IF INCLUDE JCLLIB OUTPUT")],
    ..SEMICOLONS
};

/// A screen, or a field on it.
const BMS: Grammar = Grammar { words: &[(Leader, "DFHMDI DFHMDF")], ..JCL };

const PL_SQL: Grammar = Grammar {
    words: &[
        (Leader, "select insert update delete merge create alter drop join where"),
        (Head(Branch), "if elsif when case while for"),
        (Opens(Branch), "then loop"),
        (Head(Routine), "procedure function package body"),
        (Opens(Routine), "is as"),
        (Opener, "begin declare"),
        (Silent, "else exception"),
        (Closer, "end"),
        (Members, "object under record"),
    ],
    ..SQL
};

const PL_I: Grammar = Grammar {
    words: &[(Opener, "begin then else do otherwise other"), (Condition, "when"), (Closer, "end")],
    ..BEGIN_END
};

const RPG: Grammar = Grammar {
    brackets: "",
    words: &[(Silent, "else other"), (Closer, "end endif enddo endfor endsl endmon endsr")],
    directive: Some(b'/'),
    ..BEGIN_END
};

const CL: Grammar = Grammar {
    brackets: "",
    separators: "\n",
    trailing: &["+", "-"],
    leading: &[],
    words: &[(Closer, "enddo endpgm endselect endsubr")],
    ..END_LINES
};

const NATURAL: &str = "accept add assign at backout before call callnat close compress compute create decide define \
    delete display divide download eject escape examine expand fetch find for format get histogram if ignore include \
    input insert limit move multiply newpage obtain on open options parse perform print process read readlob redefine \
    reduce reinput reject release repeat request reset resize retry run select send separate set skip sort stack stop \
    store subtract terminate update upload value when write local parameter global";

const SAS: Grammar = Grammar {
    macro_calls: true,
    brackets: "",
    literals: Literals::Always,
    words: &[
        (Head(Branch), "if %if"),
        (Opens(Branch), "then"),
        (Condition, "when"),
        (Silent, "else %else do %do otherwise"),
        (Closer, "end %end %mend run quit"),
    ],
    ..BEGIN_END
};

/// `Attribute` and `VERSION` lines are the editor's.
const VBA: Grammar = Grammar {
    brackets: "",
    separators: ":\n",
    trailing: &[" _"],
    leading: &[],
    words: &[(Opener, "then else"), (Closer, "end next loop wend attribute version")],
    ..END_LINES
};

const POWERBUILDER: Grammar = Grammar {
    trailing: &["&"],
    words: &[(Opener, "then else"), (Silent, "finally"), (Closer, "end next loop")],
    ..Grammar { separators: ";\n", ..VBA }
};

const XBASE: Grammar = Grammar {
    separators: "\n",
    trailing: &[";"],
    words: &[
        (Silent, "else otherwise finally"),
        (
            Closer,
            "end endif enddo endcase endfor next endscan endwith endproc endfunc enddefine endtry endtext endclass",
        ),
    ],
    ..VBA
};

const AL: Grammar = Grammar {
    words: &[
        (Opener, "begin then else do repeat var"),
        (Leader, "until"),
        (Head(Branch), "case"),
        (Opens(Branch), "of"),
        (Closer, "end"),
    ],
    directive: Some(b'#'),
    ..BEGIN_END
};

/// An annotation belongs to what follows it.
const CDS: Grammar = Grammar {
    literals: Literals::After(&[":", "[", ",", "{"]),
    words: &[(Leader, "join association composition where")],
    trailing: &[":", "redirected to"],
    members: true,
    ..BEGIN_END
};

const OPENEDGE: Grammar = Grammar {
    separators: ".:",
    brackets: "",
    literals: Literals::Always,
    words: &[
        (Head(Branch), "if when"),
        (Opens(Branch), "then"),
        (Silent, "else do otherwise finally"),
        (Closer, "end"),
    ],
    directive: Some(b'&'),
    ..BEGIN_END
};

const OBJECTSCRIPT: Grammar = Grammar {
    separators: "\n",
    trailing: &[",", "_", "&&", "||"],
    leading: &[",", "_", "&&", "||"],
    literals: Literals::After(&["=", "(", ",", ":", "["]),
    words: &[(Leader, "set do quit return write kill if for while throw merge lock"), (Silent, "else")],
    ignore_case: true,
    ..COMMON
};

/// Its closers need no semicolon.
const STRUCTURED_TEXT: Grammar = Grammar {
    words: &[
        (
            Opener,
            "then else do repeat struct var var_input var_output var_in_out var_global var_temp var_inst var_stat \
             var_external end_var end_if end_for end_while end_case end_repeat end_struct end_type end_function \
             end_function_block end_program end_method end_property end_interface end_action",
        ),
        (Head(Branch), "case"),
        (Opens(Branch), "of"),
        (Silent, "constant retain persistent"),
    ],
    ..BEGIN_END
};

const POWER_QUERY: Grammar =
    Grammar { separators: ",;", literals: Literals::Always, words: &[(Opener, "let in")], ..SEMICOLONS };

const ERLANG: Grammar = Grammar {
    separators: ".,;",
    literals: Literals::Always,
    words: &[(Opener, "of begin receive try"), (Closer, "end")],
    ..SEMICOLONS
};

const FULL_STOPS: Grammar = Grammar { separators: ".", literals: Literals::Always, ..SEMICOLONS };

const SMALLTALK: Grammar = Grammar { square_blocks: true, piped_parameters: true, ..FULL_STOPS };

/// OCaml and F#, where a line that starts with `|` is an arm.
const ML: Grammar = Grammar {
    trailing: &[",", "=", "+", "-", "&&", "||", "->", "@@", "^", "::", ":", "then", "else", "of"],
    leading: &["|>", "||", "&&", ".", "=", "->", ":", ">>", "@", "^", "then", "with"],
    literals: Literals::Always,
    words: &[(Silent, "else in"), (Opener, "begin do"), (Closer, "end done")],
    ..COMMON
};

const STYLES: Grammar = Grammar { leading: &[], literals: Literals::After(&["#", "@"]), ..SEMICOLONS };

/// Families by language.
#[rustfmt::skip]
pub const TABLE: &[(&str, Family)] = &[
    ("C, C Header, C++, C++ Header, C++ Module, Objective-C, Objective-C++, CUDA, Arduino C++, GLSL, HLSL, OpenCL, \
      Metal Shading Language, Device Tree, Yacc, Lex, Vala, HolyC, AngelScript, HIP, ISPC, MQL4, MQL5, Pawn, Pro*C, \
      SourcePawn", Blocks(&C)),
    ("Java, Apex, Processing, PHP, Dart, D, Solidity, Haxe, ActionScript, Protocol Buffers, FlatBuffers Schema, \
      WebGPU Shader Language, AIDL, AspectJ, Hack", Blocks(&JAVA)),
    ("C#", Blocks(&C_SHARP)),
    ("Perl, Raku", Blocks(&PERL)),
    ("Rust, Cairo, Move, Sway, Noir", Blocks(&RUST)),
    ("Zig", Blocks(&ZIG)),
    ("ANTLR, Reason, Hare", Blocks(&SEMICOLONS)),
    ("Nix", Blocks(&Grammar { words: &[(Opener, "let")], ..SEMICOLONS })),
    ("JavaScript, JSX, TypeScript, TSX, Ark TypeScript, Glimmer JS, Glimmer TS", Blocks(&JAVASCRIPT)),
    ("Go, V, Odin, Gno", Blocks(&GO)),
    ("Kotlin, Scala, Groovy, Nextflow, Gosu", Blocks(&KOTLIN)),
    ("Swift", Blocks(&SWIFT)),
    ("Python, Cython, Mojo, Bazel, Scons, Snakemake, GDScript, Vyper, Sage", Blocks(&PYTHON)),
    ("Ruby, Rakefile, Crystal", Blocks(&RUBY)),
    ("Lua", Blocks(&LUA)),
    ("Elixir", Blocks(&ELIXIR)),
    ("Julia", Blocks(&JULIA)),
    ("Shell, BASH, Zsh, Korn shell, Fish, C Shell, Ebuild, Pacman's makepkg, TCL", Blocks(&SHELL)),
    ("PowerShell", Blocks(&POWERSHELL)),
    ("Visual Basic, VBScript, FORTRAN Modern, MATLAB, Vim Script, REXX", Blocks(&END_LINES)),
    ("FORTRAN Legacy", Blocks(&FIXED_FORTRAN)),
    ("Pascal, Ada, VHDL", Blocks(&BEGIN_END)),
    ("Verilog, SystemVerilog", Blocks(&VERILOG)),
    ("SQL", Blocks(&SQL)),
    ("PL/SQL", Blocks(&PL_SQL)),
    ("PL/I", Blocks(&PL_I)),
    ("RPGLE", Blocks(&RPG)),
    ("RPG", Specifications(&RPG)),
    ("CL", Blocks(&CL)),
    ("Natural", Verbs(NATURAL)),
    ("SAS", Blocks(&SAS)),
    ("VB6/VBA, BASIC, QuickBASIC, FreeBASIC, B4X", Blocks(&VBA)),
    ("PowerBuilder", Blocks(&POWERBUILDER)),
    ("xBase", Blocks(&XBASE)),
    ("AL", Blocks(&AL)),
    ("ABAP CDS, CAP CDS", Blocks(&CDS)),
    ("OpenEdge ABL", Blocks(&OPENEDGE)),
    ("ObjectScript", Blocks(&OBJECTSCRIPT)),
    ("M", Commands),
    ("Structured Text", Blocks(&STRUCTURED_TEXT)),
    ("Power Query", Blocks(&POWER_QUERY)),
    ("HLASM", Cards),
    ("COBOL", Blocks(&COBOL)),
    ("JCL", Blocks(&JCL)),
    ("CICS BMS", Blocks(&BMS)),
    ("Erlang, Prolog", Blocks(&ERLANG)),
    ("Coq, ABAP", Blocks(&FULL_STOPS)),
    ("Smalltalk", Blocks(&SMALLTALK)),
    ("OCaml, F#, Standard ML (SML)", Blocks(&ML)),
    ("CSS, LESS, PostCSS", Blocks(&STYLES)),
    ("Sass", BlocksOrLines(&STYLES)),
    ("Haskell, PureScript, Elm, Idris, Agda, DAML", Offside),
    ("Clojure, ClojureC, ClojureScript, Emacs Lisp, Common Lisp, Scheme, Racket, Fennel, Hy, Janet, WebAssembly", Forms),
    ("Assembly, GNU Style Assembly, LLVM, Makefile, Automake, Autoconf, M4, Just, QMake, Dockerfile, Batch, Forth, \
      Gherkin (Cucumber), RPM Specfile, Motorola 68K Assembly", Lines),
];
