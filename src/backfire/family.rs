//! Dialects that share one ratio, and so share their evidence.

use crate::count::Language;
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// The family of pages and templates.
pub const PAGES: &str = "HTML";
/// The family of style sheets.
pub const STYLES: &str = "CSS";

/// Each family, with its other members. Scripts and styles inside a page or a component are counted
/// under their own language, so what remains of Vue, Svelte or Astro is a template.
#[rustfmt::skip]
const FAMILIES: &[(&str, &[&str])] = &[
    ("Assembly", &["GNU Style Assembly", "HLASM", "M1 Assembly", "Motorola 68K Assembly"]),
    ("C", &["C Header", "ISPC", "OpenCL", "Pawn", "Pro*C", "SourcePawn", "Yacc"]),
    ("C++", &["AngelScript", "Arduino C++", "C++ Header", "C++ Module", "CUDA", "HIP", "MQL4", "MQL5"]),
    ("Clojure", &["ClojureC", "ClojureScript"]),
    ("FORTRAN Modern", &["FORTRAN Legacy"]),
    ("Go", &["Gno"]),
    ("Java", &["Apex", "AspectJ"]),
    ("JavaScript", &["Glimmer JS", "JSX"]),
    ("Makefile", &["Automake", "Just", "QMake"]),
    ("OCaml", &["Reason"]),
    ("Objective-C", &["Objective-C++"]),
    ("PHP", &["Hack"]),
    ("Pascal", &["AL", "Structured Text"]),
    ("Python", &["Cython", "Jupyter Notebooks", "Sage", "Scons", "Snakemake"]),
    ("Ruby", &["Rakefile"]),
    ("SQL", &["ABAP CDS", "CAP CDS", "PL/SQL"]),
    ("Shell", &["BASH", "C Shell", "Dockerfile", "Fish", "Korn shell", "Zsh"]),
    ("TypeScript", &["Ark TypeScript", "Glimmer TS", "TSX"]),
    ("Visual Basic", &["B4X", "BASIC", "FreeBASIC", "QuickBASIC", "VB6/VBA"]),
    (STYLES, &["Cassius", "LESS", "Lucius", "PostCSS", "Sass", "Stylus"]),
    (PAGES, &[
        "ASP.NET", "AXAML", "Apache Velocity", "Astro", "Blade", "Dust.js", "EEx", "EJS", "FreeMarker",
        "Go HTML", "Haml", "Hamlet", "Handlebars", "JSP", "Jinja2", "Liquid", "Mustache", "Nunjucks", "Pug",
        "Razor", "Ruby HTML", "Slim", "Smarty", "Svelte", "Templ", "Tera", "Twig", "Twirl", "Vue", "XAML",
    ]),
];

/// The language whose ratio `language` takes: itself, unless it is a dialect.
pub fn family(language: Language) -> Language {
    static HEADS: Lazy<FxHashMap<Language, Language>> = Lazy::new(|| {
        let pairs =
            FAMILIES.iter().flat_map(|(head, members)| members.iter().map(move |member| (member, head)));
        pairs
            .filter_map(|(member, head)| Language::from_name(member).zip(Language::from_name(head)))
            .collect()
    });
    HEADS.get(&language).copied().unwrap_or(language)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_a_language_of_exactly_that_family() {
        for (head, members) in FAMILIES {
            for name in members.iter().chain([head]) {
                assert_eq!(Language::from_name(name).map(family).map(Language::name), Some(*head), "{name}");
            }
        }
    }
}
