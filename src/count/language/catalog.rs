//! The languages and file names that tokei lacks, and the kind of every language.

use super::Kind;
use tokei::LanguageType::{self, *};

/// Name, the language whose comments and quotes it starts from, and kind.
pub const ADDED: &[(&str, LanguageType, Kind)] = &[
    ("ABAP CDS", Json, Kind::Programming),
    ("AIDL", C, Kind::Programming),
    ("AL", Json, Kind::Programming),
    ("ANTLR", Go, Kind::Programming),
    ("AngelScript", C, Kind::Programming),
    ("Apex", Java, Kind::Programming),
    ("AspectJ", C, Kind::Programming),
    ("B4X", VB6, Kind::Programming),
    ("BASIC", VB6, Kind::Programming),
    ("CAP CDS", Go, Kind::Programming),
    ("CICS BMS", Json, Kind::Markup),
    ("CL", Json, Kind::Programming),
    ("Configuration", Po, Kind::Data),
    ("DDS", Json, Kind::Markup),
    ("DataWeave", Go, Kind::Programming),
    ("EEx", Html, Kind::Markup),
    ("EJS", Html, Kind::Markup),
    ("Fluent", Po, Kind::Data),
    ("FreeBASIC", VB6, Kind::Programming),
    ("Gno", Go, Kind::Programming),
    ("Gosu", Go, Kind::Programming),
    ("HIP", C, Kind::Programming),
    ("HLASM", Json, Kind::Programming),
    ("Hack", C, Kind::Programming),
    ("Hare", Go, Kind::Programming),
    ("ISPC", C, Kind::Programming),
    ("JCL", Json, Kind::Programming),
    ("JSON with Comments", Go, Kind::Data),
    ("JSP", Html, Kind::Markup),
    ("M", Json, Kind::Programming),
    ("MATLAB", Erlang, Kind::Programming),
    ("MQL4", C, Kind::Programming),
    ("MQL5", C, Kind::Programming),
    ("Motorola 68K Assembly", Json, Kind::Programming),
    ("Move", C, Kind::Programming),
    ("Natural", Json, Kind::Programming),
    ("Noir", C, Kind::Programming),
    ("Nunjucks", Twig, Kind::Markup),
    ("ObjectScript", Json, Kind::Programming),
    ("OpenEdge ABL", Json, Kind::Programming),
    ("PL/I", Json, Kind::Programming),
    ("PL/SQL", Json, Kind::Programming),
    ("Pawn", C, Kind::Programming),
    ("Power Query", Json, Kind::Programming),
    ("PowerBuilder", Json, Kind::Programming),
    ("PowerBuilder DataWindow", Json, Kind::Data),
    ("Prisma", Zig, Kind::Programming),
    ("Pro*C", C, Kind::Programming),
    ("Properties", Po, Kind::Data),
    ("QMake", Makefile, Kind::Programming),
    ("Quarto", Json, Kind::Programming),
    ("QuickBASIC", VB6, Kind::Programming),
    ("R Markdown", Json, Kind::Programming),
    ("REXX", Json, Kind::Programming),
    ("RPG", Json, Kind::Programming),
    ("RPGLE", Json, Kind::Programming),
    ("Reason", Go, Kind::Programming),
    ("SAS", Json, Kind::Programming),
    ("Sage", Python, Kind::Programming),
    ("Slim", Json, Kind::Markup),
    ("Smarty", Html, Kind::Markup),
    ("SourcePawn", C, Kind::Programming),
    ("Structured Text", Json, Kind::Programming),
    ("Sway", C, Kind::Programming),
    ("Twirl", Html, Kind::Markup),
    ("V", Go, Kind::Programming),
    ("Vyper", Python, Kind::Programming),
    ("Yacc", C, Kind::Programming),
    ("xBase", Json, Kind::Programming),
];

/// Extensions, in lower case. These come before tokei's.
pub const EXTENSIONS: &[(&str, &str)] = &[
    ("ABAP CDS", "asddls asddlxs asdcls asbdef srvdsrv acds"),
    ("ANTLR", "g4"),
    ("Apex", "apex"),
    ("Autoconf", "ac"),
    ("BASH", "bats"),
    ("Bazel", "star"),
    ("CICS BMS", "bms"),
    ("CL", "clle"),
    ("CUDA", "cuh"),
    ("Configuration", "conf service desktop"),
    ("DDS", "dspf prtf"),
    ("EEx", "eex heex leex"),
    ("EJS", "ejs"),
    ("Erlang", "escript"),
    ("Go HTML", "tmpl gotmpl"),
    ("GraphQL", "graphqls"),
    ("Groovy", "gradle"),
    ("HLASM", "hlasm mlc"),
    ("HTML", "xhtml"),
    ("Hare", "ha"),
    ("Haskell", "hsc"),
    ("JCL", "jcl"),
    ("JSON", "webmanifest geojson jsonl ndjson avsc arb xcstrings"),
    ("JSON with Comments", "jsonc json5"),
    ("JSP", "jsp jspf"),
    ("Jinja2", "jinja2"),
    ("LilyPond", "ly"),
    ("M", "mumps"),
    ("Natural", "nsp nsn nsc nsl nsg nsa nsm ns7 ns4"),
    ("Nunjucks", "njk nunjucks"),
    ("PHP", "phtml"),
    ("PL/I", "pli pl1"),
    ("PL/SQL", "pks pkb plsql"),
    ("Pascal", "dpr lpr"),
    ("Plain Text", "lock"),
    ("PowerBuilder", "sra sru srw"),
    ("Prisma", "prisma"),
    ("Properties", "properties"),
    ("Pug", "jade"),
    ("QMake", "pri"),
    ("Quarto", "qmd"),
    ("R Markdown", "rmd"),
    ("REXX", "rexx rex"),
    ("RPG", "rpg rpg38 sqlrpg rpgle sqlrpgle rpgleinc"),
    ("Reason", "re rei"),
    ("Ruby", "gemspec ru jbuilder podspec"),
    ("SAS", "sas"),
    ("SQL", "psql pgsql ddl"),
    ("Scala", "sbt"),
    ("Slim", "slim"),
    ("Structured Text", "iecst tcpou tcdut tcgvl tcio"),
    ("TeX", "rd"),
    ("XML", "xsd wsdl plist storyboard xib fxml qrc ui nuspec xlf xliff"),
    ("Yacc", "yy ypp"),
    ("xBase", "prg prw tlpp sc2 vc2"),
];

/// Whole file names, in their usual letter case.
pub const FILE_NAMES: &[(&str, &str)] = &[
    ("Autoconf", "configure.in"),
    ("Bazel", "BUILD WORKSPACE BUCK Tiltfile"),
    ("CMake", "CMakeLists.txt cmakelists.txt"),
    ("Configuration", "go.mod go.work CODEOWNERS Procfile"),
    ("Dockerfile", "Dockerfile dockerfile Containerfile"),
    ("Groovy", "Jenkinsfile"),
    ("JSON", "composer.lock Pipfile.lock flake.lock deno.lock Package.resolved"),
    ("Just", "justfile Justfile .justfile"),
    ("Makefile", "Makefile makefile GNUmakefile Kbuild"),
    ("Meson", "meson.build meson_options.txt meson.options"),
    ("NuGet Config", "nuget.config NuGet.config NuGet.Config packages.config NuGetDefaults.config"),
    ("Pacman's makepkg", "PKGBUILD"),
    ("Plain Text", "go.sum go.work.sum"),
    ("Rakefile", "Rakefile rakefile"),
    ("Ruby", "Gemfile Podfile Fastfile Vagrantfile Guardfile Capfile Brewfile"),
    ("Scons", "SConstruct SConscript"),
    ("Snakemake", "Snakefile snakefile"),
    ("TOML", "Cargo.lock poetry.lock uv.lock Pipfile"),
    ("YAML", "yarn.lock pubspec.lock Podfile.lock"),
];

/// The programs that a `#!` line may name, less any version.
pub const INTERPRETERS: &[(&str, &str)] = &[
    ("AWK", "awk gawk mawk nawk"),
    ("BASH", "bash bats"),
    ("C Shell", "csh tcsh"),
    ("Crystal", "crystal"),
    ("Cython", "cython"),
    ("Elixir", "elixir"),
    ("Elvish", "elvish"),
    ("Erlang", "escript"),
    ("Fish", "fish"),
    ("Groovy", "groovy"),
    ("Haskell", "runghc runhaskell"),
    ("JavaScript", "node nodejs zx"),
    ("Julia", "julia"),
    ("Just", "just"),
    ("Korn shell", "ksh mksh"),
    ("Lua", "lua luajit"),
    ("Makefile", "make"),
    ("Nushell", "nu"),
    ("PHP", "php"),
    ("Perl", "perl"),
    ("PowerShell", "pwsh"),
    ("Python", "python pypy uv"),
    ("R", "Rscript"),
    ("Racket", "racket"),
    ("Raku", "raku perl6"),
    ("Ruby", "ruby jruby"),
    ("Shell", "sh dash ash"),
    ("Swift", "swift"),
    ("TCL", "tclsh wish expect"),
    ("TypeScript", "deno bun tsx ts-node"),
    ("Zsh", "zsh"),
];

/// What people call a language, in lower case, where that is not its name.
pub const ALIASES: &[(&str, &[&str])] = &[
    ("Assembly", &["assembler", "asm"]),
    ("C#", &["csharp", "c sharp", "c#.net"]),
    ("C++", &["cpp"]),
    ("Common Lisp", &["lisp"]),
    ("FORTRAN Modern", &["fortran"]),
    ("Go", &["golang"]),
    ("HCL", &["terraform"]),
    ("JavaScript", &["js", "node", "node.js"]),
    ("Objective-C", &["objc", "objective c"]),
    ("PL/I", &["pl/1", "pl1"]),
    ("Pascal", &["delphi"]),
    ("M", &["mumps"]),
    ("SQL", &["t-sql", "pl/pgsql"]),
    ("Sass", &["scss"]),
    ("TypeScript", &["ts"]),
    ("Visual Basic", &["vb", "vb.net"]),
];

/// Extensions of files that surely are not code, besides Linguist's: tables, keys, snapshots, media,
/// and what editors and game engines keep beside the sources.
pub const NOT_CODE: &str = "csv tsv dat log out pem crt cert csr key pub asc sig snap golden map patch diff \
    example sample eml ics bib drawio excalidraw fasta fastq obj mtl gltf uid import tres meta prefab unity asset \
    mat anim controller pbxproj xcscheme xcworkspacedata xcsettings entitlements strings stringsdict iml license \
    png jpg jpeg gif webp ico pdf zip gz jar woff woff2 ttf otf eot mp3 mp4 wav ogg bin dll \
    exe so ai eps ps rtf rbi globalconfig";

/// The kind of one of tokei's languages.
pub fn kind(language: LanguageType) -> Kind {
    match language {
        AsciiDoc
        | Djot
        | Markdown
        | Mdx
        | Org
        | ReStructuredText
        | Tex
        | Text
        | UnrealDeveloperMarkdown
        | PlantUml
        | D2 => Kind::Prose,

        AspNet | Astro | AvaloniaXaml | Blade | Cassius | ColdFusion | Css | Dust | FreeMarker | Gohtml
        | Haml | Hamlet | Handlebars | Html | Jinja2 | KvLanguage | Less | Liquid | Lucius | Mustache
        | Polly | PostCss | Pug | Razor | RubyHtml | Sass | Stylus | Svelte | Tera | Twig | Typst
        | Velocity | Vue | Xaml | XSL => Kind::Markup,

        Bean | Cabal | DotNetResource | Edn | EmacsDevEnv | FEN | ForgeConfig | GodotTextScene | Hex
        | Hledger | Ini | IntelHex | Json | Max | ModuleDef | MsBuild | NuGetConfig | Po | RON | SRecode
        | Svg | Toml | UnrealPlugin | UnrealProject | UrWebProject | VerilogArgsFile
        | VisualStudioProject | VisualStudioSolution | XcodeConfig | Xml | Yaml => Kind::Data,

        _ => Kind::Programming,
    }
}
