//! What is only layout differs by language. This sorts languages into those that agree on it.

use crate::count::{Kind, Language};

/// A group of languages whose formatters take the same liberties.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Rust,
    /// JavaScript and TypeScript.
    Script,
    Python,
    /// Style sheets.
    Sheet,
    /// Pages and templates.
    Markup,
    /// Braces, and a semicolon after every statement.
    Braced,
    /// Braces, with optional semicolons.
    Terse,
    /// Blocks that end with a word, such as `end`.
    Worded,
    Sql,
    /// Indentation has meaning, and nothing else is known.
    Offside,
    Yaml,
    /// Keys and values, such as TOML.
    Settings,
    /// Only its words have meaning.
    Prose,
    /// Shells, Lisps and the rest: only white space is layout.
    Plain,
}

impl Style {
    pub fn of(language: Language) -> Self {
        match language.name() {
            "Rust" => Self::Rust,
            "JavaScript" | "TypeScript" | "JSX" | "TSX" | "QML" | "JSON" | "JSON with Comments" => {
                Self::Script
            }
            "Python" | "Cython" | "Bazel" | "Mojo" | "GDScript" | "Snakemake" => Self::Python,
            "CSS" | "LESS" | "Sass" | "PostCSS" => Self::Sheet,
            "HTML" | "Vue" | "Svelte" | "Astro" | "XML" | "XAML" | "Razor" | "Handlebars" | "Ruby HTML" => {
                Self::Markup
            }
            "C" | "C Header" | "C++" | "C++ Header" | "C#" | "Java" | "PHP" | "Dart" | "Perl"
            | "Objective-C" | "Objective-C++" | "CUDA" | "D" | "Zig" | "Solidity" | "Protocol Buffers" => {
                Self::Braced
            }
            "Go" | "Kotlin" | "Swift" | "Scala" | "Groovy" | "R" | "HCL" | "Gleam" => Self::Terse,
            "Ruby" | "Rakefile" | "Lua" | "Elixir" | "Julia" | "Crystal" => Self::Worded,
            "SQL" => Self::Sql,
            "Haskell" | "Elm" | "PureScript" | "F#" | "Nim" | "CoffeeScript" | "Pug" | "Haml" | "Stylus"
            | "Makefile" | "Just" => Self::Offside,
            "YAML" => Self::Yaml,
            "TOML" | "INI" => Self::Settings,
            _ if language.kind() == Kind::Prose => Self::Prose,
            _ => Self::Plain,
        }
    }

    /// Whether brackets alone say which block a statement is in.
    pub fn nests_by_brackets(self) -> bool {
        matches!(self, Self::Rust | Self::Script | Self::Sheet | Self::Braced | Self::Terse)
    }

    /// Whether indentation alone says so.
    pub fn nests_by_indentation(self) -> bool {
        matches!(self, Self::Python | Self::Offside | Self::Yaml)
    }

    /// Whether parentheses group as they do in arithmetic, and a list may end with a comma.
    pub fn has_expressions(self) -> bool {
        matches!(self, Self::Rust | Self::Script | Self::Python | Self::Braced | Self::Terse | Self::Worded)
    }

    pub fn has_optional_semicolons(self) -> bool {
        matches!(self, Self::Script | Self::Python | Self::Sheet | Self::Terse | Self::Worded)
    }

    /// Whether `'a'` and `"a"` always mean the same.
    pub fn has_equal_quotes(self) -> bool {
        matches!(self, Self::Script | Self::Python | Self::Sheet | Self::Markup | Self::Yaml | Self::Settings)
    }
}
