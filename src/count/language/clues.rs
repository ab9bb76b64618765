//! Extensions that languages share, and the lines that tell them apart.

use once_cell::sync::{Lazy, OnceCell};
use rustc_hash::FxHashMap;

/// Bytes read for clues: enough to get past a licence and the imports.
const HEAD: usize = 8192;

/// An extension with more than one meaning.
pub struct Shared {
    extension: &'static str,
    /// Each language, and how its lines start, with `|` between clues. A `…` stands for any text.
    /// A clue that starts with `~` is in any letter case. The first line that has a clue decides.
    pub candidates: &'static [(&'static str, &'static str)],
    pub otherwise: Otherwise,
}

/// The language of a file that has no clue, and passes none of Linguist's tests.
#[derive(Clone, Copy, PartialEq)]
pub enum Otherwise {
    /// The extension's usual one, since the others always show themselves.
    Usual,
    /// The extension's usual one, as a guess.
    Guess,
    /// This one, as a guess.
    Likely(&'static str),
    /// This one, as a guess, if the file has a comment as C writes them.
    IfCommented(&'static str),
    Uncounted,
}

const fn unless(extension: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, otherwise: Otherwise::Usual }
}

const fn usually(extension: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, otherwise: Otherwise::Guess }
}

const fn likely(extension: &'static str, name: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, otherwise: Otherwise::Likely(name) }
}

const fn only(extension: &'static str, candidates: &'static [(&str, &str)]) -> Shared {
    Shared { extension, candidates, otherwise: Otherwise::Uncounted }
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
const HACK: (&str, &str) = ("Hack", "<?hh");
const RAKU: (&str, &str) =
    ("Raku", "use v6|unit module |unit class |my class |grammar …{|module …;|role …{|#!…perl6|#!…raku");
const PERL: &str = "#!…perl|use strict|use warnings|use Test::|package …;|=head";
const HLASM: (&str, &str) = ("HLASM", "… CSECT|… DSECT|… RSECT|CSECT|USING …,|… DFHEIENT|MEND");
const OPENEDGE: (&str, &str) = (
    "OpenEdge ABL",
    "~def… no-undo|~define temp-table |~define input |~for each |~&analyze-suspend|~&scoped-define|~&global-define|\
    ~block-level |~routine-level ",
);
const OBJECTSCRIPT: (&str, &str) = ("ObjectScript", "ROUTINE ");
const STRUCTURED_TEXT: (&str, &str) = (
    "Structured Text",
    "~function_block |~var_input|~var_global|~end_var|~end_if|~end_type|~program |FUNCTION |TYPE |METHOD |INTERFACE |CONFIGURATION |VAR|(*|//",
);
const RPG: &[(&str, &str)] = &[("RPGLE", "~**free")];
const POWERBUILDER: &[(&str, &str)] = &[("PowerBuilder", "…$PBExportHeader$|global type ")];
const GNUPLOT: &[(&str, &str)] = &[("Gnuplot", "set term|set output |set title |plot |splot ")];
const DDS: (&str, &str) = ("DDS", "A*|A          R |…     A          R ");

/// Every extension whose files need a look.
pub const SHARED: &[Shared] = &[
    usually("h", &[OBJECTIVE_C, ("C++ Header", CPP)]),
    usually(
        "m",
        &[
            OBJECTIVE_C,
            ("Objective-C", C),
            ("Wolfram", "(*|BeginPackage["),
            ("Mercury", ":- "),
            ("M", ";|set …=|write \"|write !|S …=|Q:|quit:"),
            ("MATLAB", "function |classdef |end|clear|clc|disp(|… = "),
        ],
    ),
    usually("pl", &[RAKU, ("Perl", PERL), ("Perl", "use |my |sub |require |=pod"), PROLOG]),
    unless("pm", &[RAKU, ("Perl", PERL)]),
    only("t", &[RAKU, ("Perl", PERL)]),
    unless("php", &[PHP, HACK]),
    unless("hh", &[HACK]),
    unless(
        "sql",
        &[("PL/SQL", "~create or replace …package |~create package |~create or replace type body ")],
    ),
    unless("asm", &[HLASM]),
    usually("mac", &[OBJECTSCRIPT, HLASM]),
    only("int", &[OBJECTSCRIPT]),
    likely("p", "OpenEdge ABL", &[OPENEDGE, ("Prolog", ":- |% |…) :-"), ("Pascal", "~program …;")]),
    usually("i", &[("SWIG", "%module|%include|%{"), OPENEDGE]),
    only("w", &[OPENEDGE]),
    unless("rpgle", RPG),
    unless("sqlrpgle", RPG),
    unless("rpgleinc", RPG),
    usually("clp", &[("CL", "~pgm|~dcl "), ("CLIPS", "(def")]),
    only("pf", &[DDS]),
    unless("lf", &[DDS]),
    only("nss", &[("Natural", "* >Natural|DEFINE "), ("NWScript", "void |int |#include")]),
    usually("nsh", &[("Natural", "* >Natural|DEFINE DATA"), ("NSIS", "!|;")]),
    only("srf", POWERBUILDER),
    only("srm", POWERBUILDER),
    only("srs", POWERBUILDER),
    only("srd", &[("PowerBuilder DataWindow", "datawindow(")]),
    only("scl", &[STRUCTURED_TEXT]),
    likely("vy", "Vyper", &[("Menhir", "%token|%{"), ("Vyper", "# @version|#pragma|# pragma|def ")]),
    unless("mo", &[("Modelica", "within|model |end …;"), ("Motoko", "import …\"|actor |module {")]),
    usually(
        "v",
        &[
            ("Coq", "(* |(**|Require |From |Definition |Theorem |Lemma |Inductive |Section |Module "),
            ("V", "fn |pub |import |module main|struct "),
            ("Verilog", "`|module …(|module …;|module …#|input |output |always|assign |endmodule"),
        ],
    ),
    unless("ts", &[("TypeScript", "import |export |const |/"), ("XML", "<!DOCTYPE TS")]),
    usually("bb", &[("Bitbake", BITBAKE), ("Clojure", "(|;;")]),
    usually("fs", &[("F#", "module |namespace |open |let |type "), GLSL, ("Forth", ": |\\ ")]),
    usually(
        "cls",
        &[
            ("TeX", "%|\\"),
            ("VB6/VBA", "VERSION |Attribute VB_|Option |'"),
            OPENEDGE,
            ("OpenEdge ABL", "~using progress.|USING |CLASS |class …:|class … inherits |INTERFACE "),
            ("ObjectScript", "Class … Extends |Class …[|Include |IncludeGenerator |ClassMethod "),
            ("Apex", "~@istest|@… class |public |private |global |~public …class |~global …class "),
        ],
    ),
    usually("pp", &[("Pascal", "unit |Unit |program |Program |{$|uses ")]),
    usually("cl", &[("Common Lisp", ";|(def|(in-package")]),
    usually("l", &[("Lex", "%"), ("Common Lisp", ";;|(def")]),
    usually("y", &[("Happy", "module |{-|-- |%name |%tokentype"), ("Yacc", "%{|%token|%union|%%|/*")]),
    usually("ftl", &[("FreeMarker", "…<|…${"), ("Fluent", "#|… =")]),
    only("ctl", &[("VB6/VBA", "VERSION |Attribute VB_")]),
    only("fr", &[("Forth", ": …;|\\ ")]),
    only("prc", &[JCL, ("PL/SQL", "~create or replace |~procedure "), ("SQL", "~create ")]),
    only("spc", &[("PL/SQL", "~create |~package ")]),
    likely("al", "AL", &[("Perl", "# NOTE: Derived|package …;")]),
    only("com", &[("DIGITAL Command Language", "$!|$ !|~$ set |~$ on ")]),
    only("csd", &[("Csound Document", "<CsoundSynthesi")]),
    only("db2", &[("SQL", "~create |~select |~begin|--")]),
    unless("gd", &[("GAP", "Declare…(")]),
    unless("r", &[("Rebol", "~rebol [|~rebol["), ("Rez", "resource '|#include …Types.r|#include <Carbon")]),
    unless("shader", &[("ShaderLab", "Shader "), GLSL]),
    usually("nas", &[("Assembly", ";|[BITS|section "), ("Nasal", "var ")]),
    usually("sls", &[("Scheme", "(library|#!r6rs")]),
    only("dcl", &[("Clean", "definition module ")]),
    only("fun", &[("Standard ML (SML)", "functor |structure ")]),
    only("sig", &[("Standard ML (SML)", "signature ")]),
    only("gnu", GNUPLOT),
    only("gp", GNUPLOT),
    only("pml", &[("Promela", "proctype |active …proctype |mtype|inline …{|init {")]),
    only("rsc", &[("Rascal", "module "), ("RouterOS Script", "/interface|/ip |/system |:local |:global ")]),
    only("tm", &[("TCL", "package |namespace eval |proc ")]),
    only("proc", &[JCL]),
    // Drupal's modules and themes.
    only("module", &[PHP]),
    only("install", &[PHP]),
    only("theme", &[PHP]),
    only("d", &[("D", "module |import |void |class |struct |auto |/+")]),
    only("pro", &[("QMake", "QT |TEMPLATE|TARGET|CONFIG|SOURCES|SUBDIRS"), PROLOG]),
    only("spec", &[("RPM Specfile", "Name:|Summary:|%define|%global"), ("Python", "a = Analysis")]),
    only(
        "st",
        &[
            STRUCTURED_TEXT,
            ("Smalltalk", "…subclass: |… extend [|Class {|Extension {|…methodsFor: |… >> |… := |^"),
        ],
    ),
    only("rules", &[("Snakemake", "rule ")]),
    only("tpl", &[("Go HTML", "…{{"), ("Smarty", "…{$|{if |{*|{include |<"), ("Pan", "…template …;")]),
    Shared {
        extension: "inc",
        candidates: &[
            PHP,
            OBJECTSCRIPT,
            ("PL/I", "DCL |DECLARE "),
            ("Pascal", "{$|procedure "),
            ("Assembly", ";|%macro|%define"),
            ("GNU Style Assembly", ".macro|.equ|.set "),
            ("Pawn", "stock |native |forward "),
            ("POV-Ray SDL", "#declare |#macro |#version "),
            ("C++ Header", "namespace |template <|template<"),
            ("C Header", "#include|#define |#if |#ifdef |#ifndef |static "),
            ("Bitbake", BITBAKE),
        ],
        otherwise: Otherwise::IfCommented("C Header"),
    },
];

/// The clues for an extension in lower case, if it has more than one meaning.
pub fn shared(extension: &str) -> Option<&'static Shared> {
    static BY_EXTENSION: Lazy<FxHashMap<&str, &Shared>> =
        Lazy::new(|| SHARED.iter().map(|shared| (shared.extension, shared)).collect());
    BY_EXTENSION.get(extension).copied()
}

/// One clue, split at its gap.
struct Clue {
    language: &'static str,
    start: &'static [u8],
    later: &'static [u8],
    ignore_case: bool,
}

impl Clue {
    fn fits(&self, line: &[u8]) -> bool {
        let Some((start, rest)) = line.split_at_checked(self.start.len()) else { return false };
        if self.ignore_case {
            let mut windows = rest.windows(self.later.len().max(1));
            return start.eq_ignore_ascii_case(self.start)
                && (self.later.is_empty() || windows.any(|window| window.eq_ignore_ascii_case(self.later)));
        }
        self.start.iter().zip(start).all(|(a, b)| a == b) && memchr::memmem::find(rest, self.later).is_some()
    }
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
                let (clue, ignore_case) = clue.strip_prefix('~').map_or((clue, false), |clue| (clue, true));
                let (start, later) = clue.split_once('…').unwrap_or((clue, ""));
                let bit = 1 << index.clues.len();
                for (place, allowed) in index.allowed.iter_mut().enumerate() {
                    match start.as_bytes().get(place) {
                        Some(&byte) => {
                            allowed[usize::from(byte)] |= bit;
                            allowed[usize::from(byte.to_ascii_uppercase())] |=
                                if ignore_case { bit } else { 0 };
                        }
                        None => allowed.iter_mut().for_each(|clues| *clues |= bit),
                    }
                }
                index.clues.push(Clue {
                    language,
                    start: start.as_bytes(),
                    later: later.as_bytes(),
                    ignore_case,
                });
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
        let span = candidates.trailing_zeros() as usize..64 - candidates.leading_zeros() as usize;
        self.clues.get(span)?.iter().find(|clue| clue.fits(line)).map(|clue| clue.language)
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
