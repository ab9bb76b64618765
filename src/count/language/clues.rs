//! Extensions that languages share, and the lines that tell them apart.

use once_cell::sync::OnceCell;

/// Bytes read for clues: enough to get past a licence and the imports.
const HEAD: usize = 8192;

/// An extension with more than one meaning.
pub struct Shared {
    extension: &'static str,
    /// Each language, and how its lines start, with `|` between clues. A `…` stands for any text.
    /// The first line that has a clue decides.
    pub candidates: &'static [(&'static str, &'static str)],
    /// Whether a file with no clue is in tokei's language for the extension, rather than in none.
    pub has_default: bool,
}

const fn usually(extension: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, has_default: true }
}

const fn only(extension: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, has_default: false }
}

const OBJECTIVE_C: (&str, &str) =
    ("Objective-C", "#import |@interface |@protocol |@implementation |@import ");
const CPP: &str = "namespace |template <|template<|class …{|class … : |public:|private:|protected:|\
    using …::|using namespace |enum class |constexpr |std::|#include <cstd|#include <string>|\
    #include <vector>|#include <memory>|#include <map>|#include <iostream>|#include <functional>|\
    #include <algorithm>|#include <utility>|#include <Q|#include …hpp";
const C: &str = "#include|#define |#if|/*|//|static ";
const JCL: (&str, &str) = ("JCL", "//");
const PHP: (&str, &str) = ("PHP", "<?php");
const BITBAKE: &str = "SUMMARY|DESCRIPTION|LICENSE|SRC_URI|DEPENDS|inherit |require ";
const PROLOG: (&str, &str) = ("Prolog", ":- |% |%%|/*|…) :-");
const GLSL: (&str, &str) = ("GLSL", "#version |uniform |varying |precision |void main");

/// Every extension whose files need a look.
pub const SHARED: &[Shared] = &[
    usually("h", &[OBJECTIVE_C, ("C++ Header", CPP)]),
    usually(
        "m",
        &[
            OBJECTIVE_C,
            ("Objective-C", C),
            ("Wolfram", "(*"),
            ("MATLAB", "%|function |classdef |end|clear|clc|disp(|… = "),
        ],
    ),
    usually("pl", &[("Perl", "#|use |my |package |sub |require |=pod|=head"), PROLOG]),
    only("t", &[("Perl", "use strict|use warnings|use Test")]),
    usually(
        "v",
        &[
            ("Coq", "(* |(**|Require |From |Definition |Theorem |Lemma |Inductive |Section |Module "),
            ("V", "fn |pub |import |module main|struct "),
            ("Verilog", "`|module …(|module …;|module …#|input |output |always|assign |endmodule"),
        ],
    ),
    usually("ts", &[("TypeScript", "import |export |const |/"), ("XML", "<!DOCTYPE TS")]),
    usually("bb", &[("Bitbake", BITBAKE), ("Clojure", "(|;;")]),
    usually("fs", &[("F#", "module |namespace |open |let |type "), GLSL, ("Forth", ": |\\ ")]),
    usually("cls", &[("TeX", "%|\\"), ("Apex", "/*|//|@|public |private |global ")]),
    usually("pp", &[("Pascal", "unit |Unit |program |Program |{$|uses ")]),
    usually("cl", &[("Common Lisp", ";|(def|(in-package")]),
    usually("l", &[("Lex", "%"), ("Common Lisp", ";;|(def")]),
    usually("y", &[("Happy", "module |{-|-- |%name |%tokentype"), ("Yacc", "%{|%token|%union|%%|/*")]),
    usually("ftl", &[("FreeMarker", "…<|…${"), ("Fluent", "#|… =")]),
    only("ctl", &[("VB6/VBA", "VERSION |Attribute VB_")]),
    only("fr", &[("Forth", ": …;|\\ ")]),
    only("prc", &[JCL, ("SQL", "CREATE |create ")]),
    only("proc", &[JCL]),
    // Drupal's modules and themes.
    only("module", &[PHP]),
    only("install", &[PHP]),
    only("theme", &[PHP]),
    only("d", &[("D", "module |import |void |class |struct |auto |/")]),
    only("pro", &[("QMake", "QT |TEMPLATE|TARGET|CONFIG|SOURCES|SUBDIRS"), PROLOG]),
    only("spec", &[("RPM Specfile", "Name:|Summary:|%define|%global"), ("Python", "a = Analysis")]),
    only("st", &[("Smalltalk", "…subclass: |… extend [|… := ")]),
    only("rules", &[("Snakemake", "rule ")]),
    only("tpl", &[("Go HTML", "…{{"), ("Smarty", "…{$|{if |{*|{include |<"), ("Pan", "…template …;")]),
    only(
        "inc",
        &[
            PHP,
            ("Pascal", "{$|procedure "),
            ("Assembly", ";|%macro|%define"),
            ("GNU Style Assembly", ".macro|.equ|.set "),
            ("C Header", C),
            ("Bitbake", BITBAKE),
        ],
    ),
];

/// The clues for an extension in lower case, if it has more than one meaning.
pub fn shared(extension: &str) -> Option<&'static Shared> {
    SHARED.iter().find(|shared| shared.extension == extension)
}

/// One clue, split at its gap.
struct Clue {
    language: &'static str,
    start: &'static [u8],
    later: &'static [u8],
}

/// The clues of one extension, of which there are at most 64.
struct Index {
    clues: Vec<Clue>,
    /// For each of a line's first two bytes, a bit for every clue that allows it.
    allowed: [[u64; 256]; 2],
}

impl Index {
    fn new(shared: &Shared) -> Self {
        let mut index = Self { clues: Vec::new(), allowed: [[0; 256]; 2] };
        for &(language, clues) in shared.candidates {
            for clue in clues.split('|') {
                let (start, later) = clue.split_once('…').unwrap_or((clue, ""));
                let bit = 1 << index.clues.len();
                for (place, allowed) in index.allowed.iter_mut().enumerate() {
                    match start.as_bytes().get(place) {
                        Some(&byte) => allowed[usize::from(byte)] |= bit,
                        None => allowed.iter_mut().for_each(|clues| *clues |= bit),
                    }
                }
                index.clues.push(Clue { language, start: start.as_bytes(), later: later.as_bytes() });
            }
        }
        index
    }

    fn language_of(&self, line: &[u8]) -> Option<&'static str> {
        let allowed = |place: usize| self.allowed[place][usize::from(line.get(place).copied().unwrap_or(0))];
        let candidates = allowed(0) & allowed(1);
        if candidates == 0 {
            return None;
        }
        let fits = |clue: &&Clue| {
            clue.start.iter().zip(line).all(|(a, b)| a == b)
                && line
                    .get(clue.start.len()..)
                    .is_some_and(|rest| memchr::memmem::find(rest, clue.later).is_some())
        };
        let span = candidates.trailing_zeros() as usize..64 - candidates.leading_zeros() as usize;
        self.clues.get(span)?.iter().find(fits).map(|clue| clue.language)
    }
}

impl Shared {
    /// The language of the first line of `text` that has a clue.
    pub fn choose(&self, text: &[u8]) -> Option<&'static str> {
        static INDEXES: [OnceCell<Index>; SHARED.len()] = [const { OnceCell::new() }; SHARED.len()];
        let place = SHARED.iter().position(|shared| shared.extension == self.extension)?;
        let index = INDEXES[place].get_or_init(|| Index::new(self));
        let head = &text[..text.len().min(HEAD)];
        let mut start = 0;
        memchr::memchr_iter(b'\n', head).chain([head.len()]).find_map(|end| {
            let line = &head[std::mem::replace(&mut start, end + 1)..end];
            index.language_of(line.trim_ascii_start())
        })
    }
}
