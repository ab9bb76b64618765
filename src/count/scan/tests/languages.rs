//! Telling a file's language, and the languages inside it.

use crate::count::{Kind, Language, scan};

fn language(name: &str) -> Language {
    Language::from_name(name).unwrap()
}

#[test]
fn paths_and_first_lines_decide_the_language() {
    for (path, text, expected) in [
        ("a/b.RS", "", Some("Rust")),
        ("bin/run", "#!/usr/bin/env -S python3.12 -u\r\n", Some("Python")),
        ("bin/run", "#! /bin/sh -e\n", Some("Shell")),
        ("LICENSE", "Permission is granted", None),
        ("build", "#!/bin/bash\n", Some("BASH")),
        ("BUILD", "", Some("Bazel")),
        ("Dockerfile.dev", "", Some("Dockerfile")),
        ("a.dockerignore", "", None),
        ("config.h.in", "", Some("C Header")),
        ("requirements.in", "flask\n", None),
        ("a.h", "/* a class of things */\nint f(void);\n", Some("C Header")),
        ("a.h", "#import <Foundation/Foundation.h>\n", Some("Objective-C")),
        ("a.m", "// a\n@implementation A\n", Some("Objective-C")),
        ("a.pl", "print 1;\n", Some("Perl")),
        ("a.v", "module main\n\nfn main() {}\n", Some("V")),
        ("a.d", "a.o: a.c\n", None),
        ("proguard-rules.pro", "-keep class a\n", None),
        ("a.y", "%token A\n", Some("Yacc")),
        ("roads.gml", "<?xml version='1.0'?>\n", Some("XML")),
        ("feed.php", "<?xml version='1.0'?>\n<?php a(); ?>\n", Some("PHP")),
        ("LOAD.ctl", "  REPRO INFILE(A) OUTFILE(B)\n", None),
        ("Grid.ctl", "VERSION 5.00\n", Some("VB6/VBA")),
        ("README.fr", "Bonjour\n", None),
        ("BUILD.prc", "//BUILD PROC\n", Some("JCL")),
        ("shop.module", "<?php\n", Some("PHP")),
        ("tasks.bb", "(ns tasks)\n", Some("Clojure")),
        ("go.mod", "module a\n", Some("Configuration")),
        ("a.njk", "", Some("Nunjucks")),
    ] {
        assert_eq!(Language::detect(path, text.as_bytes()).map(Language::name), expected, "{path}");
        assert!(expected.is_none() || Language::is_candidate(path), "{path}");
    }
    assert!(!Language::is_candidate("logo.png"));
}

#[test]
fn every_language_of_tokeis_is_known() {
    for (known, _) in tokei::LanguageType::list() {
        assert_eq!(language(known.name()).name(), known.name());
    }
}

#[test]
fn kinds() {
    let are = |kind, names: &[&str]| names.iter().all(|name| language(name).kind() == kind);
    assert!(are(Kind::Programming, &["Dockerfile", "Makefile", "HCL", "SQL", "Protocol Buffers"]));
    assert!(are(Kind::Data, &["JSON", "YAML", "TOML", "XML", "SVG"]));
    assert!(are(Kind::Markup, &["HTML", "CSS", "Blade", "EJS"]));
    assert!(are(Kind::Prose, &["Markdown", "ReStructuredText"]));
}

#[test]
fn a_language_is_written_as_its_name_and_a_wrong_name_gets_a_hint() {
    assert_eq!(serde_json::to_string(&language("c++")).unwrap(), "\"C++\"");
    for (typed, hint) in [("\"Pyhton\"", "`Python`"), ("\"rs\"", "`Rust`")] {
        assert!(serde_json::from_str::<Language>(typed).unwrap_err().to_string().contains(hint));
    }
}

#[test]
fn a_language_may_be_typed_as_it_is_commonly_called() {
    let parsed = ["golang", " CPP ", "VB.NET", "rust"].map(|typed| typed.parse::<Language>().unwrap().name());
    assert_eq!(parsed, ["Go", "C++", "Visual Basic", "Rust"]);
}

#[test]
fn cards_are_counted_without_their_margins() {
    let counts = |name: &str, text: &str| {
        let lines = scan::scan(language(name), text.as_bytes()).parts[0].lines;
        [lines.code, lines.comments, lines.logical]
    };
    let cards = ["000100 MOVE 1 TO A.", "000200", "000300 ADD 2", "000400     TO A."];
    let numbered: String = cards.iter().map(|card| format!("{card:72}00010000\n")).collect();
    assert_eq!(counts("COBOL", &numbered), [3, 1, 2]);
    let job = "//A JOB 'SET UP'\n//* Copy.\n//S1 EXEC PGM=B\n//IN DD DISP=SHR,\n//   DSN=C.DD\n";
    assert_eq!(counts("JCL", job), [4, 1, 3]);
    let map = "* Login.\nA DFHMSD MODE=INOUT\nB DFHMDI LINE=1,   -\n    COLUMN=1\n  DFHMDF POS=(1,1)\n";
    assert_eq!(counts("CICS BMS", map), [4, 1, 3]);
}

#[test]
fn binary_files_have_no_text() {
    assert_eq!(scan::text(b"\x7fELF\0\0"), None);
}

/// Each part's language, lines of code and comment lines.
fn parts(name: &str, text: &str) -> Vec<(&'static str, u64, u64)> {
    let parts = scan::scan(language(name), text.as_bytes()).parts;
    parts.iter().map(|part| (part.language.name(), part.lines.code, part.lines.comments)).collect()
}

#[test]
fn embedded_code_has_its_own_language() {
    let vue = "<p/>\n<script lang=\"ts\">\n// a\nb()\n</script>\n<style lang='scss'>\nc {}\n</style>\n";
    assert_eq!(parts("Vue", vue), [("Vue", 5, 0), ("TypeScript", 1, 1), ("Sass", 1, 0)]);
    assert_eq!(parts("PHP", "<?php\na();\n?>\n<p><?= $b ?></p>\n"), [("PHP", 3, 0), ("HTML", 1, 0)]);
}

#[test]
fn a_notebook_is_its_cells_without_their_outputs() {
    let notebook = r##"{"metadata": {"kernelspec": {"language": "R"}}, "cells": [
        {"cell_type": "markdown", "source": "# Title"},
        {"cell_type": "code", "source": ["a <- 1\n", "a"], "outputs": [{"text": ["1\n", "2\n"]}]}]}"##;
    assert_eq!(parts("Jupyter Notebooks", notebook), [("Markdown", 0, 1), ("R", 2, 0)]);
    assert_eq!(parts("Jupyter Notebooks", "{\"cells\": [\n"), [("JSON", 1, 0)]);
}
