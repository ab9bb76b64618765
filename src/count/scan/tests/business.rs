//! The languages that businesses run. In every sample, `§` marks by hand where a statement starts, and `¬` a line
//! that is only comment.

use crate::count::language::detect;
use crate::count::{Language, scan};

fn check(path: &str, name: &str, marked: &str) {
    for line_end in ["\n", "\r\n"] {
        let marked = marked.replace('\n', line_end);
        let text = marked.replace(['§', '¬'], "");
        let language = Language::detect(path, text.as_bytes()).unwrap();
        assert_eq!((language.name(), language.is_rough()), (name, false), "{path}");
        let mut found = text.clone();
        for statement in scan::outline_with_cells(language, text.as_bytes()).statements.iter().rev() {
            found.insert(statement.bytes.start, '§');
        }
        assert_eq!(found, marked.replace('¬', ""), "{path}");
        let classes: String =
            marked.lines().map(|line| if line.starts_with('¬') { 'm' } else { 'c' }).collect();
        assert_eq!(super::classes(language, text.as_bytes()), classes, "{path}");
    }
}

#[test]
fn pl_sql() {
    let body = "¬-- Fees\n§CREATE OR REPLACE PACKAGE BODY fees AS\n§c CONSTANT CHAR(9) := q'[it's; --]';\n\
        §PROCEDURE add_fee(id IN NUMBER) IS\n§n NUMBER;\nBEGIN\n§IF id IS NULL THEN §RETURN;\n§ELSIF id > 1 THEN\n\
        §n := CASE WHEN id = 2 THEN 1 ELSE 0 END;\nELSE §NULL;\nEND IF;\n§FOR i IN 1..3 LOOP\n\
        §SELECT a AS b INTO n FROM t §WHERE c = 'C:\\'\nFOR UPDATE;\nEND LOOP;\n\
        EXCEPTION §WHEN OTHERS THEN §RAISE;\nEND add_fee;\nEND;\n/\n";
    check("fees.pkb", "PL/SQL", body);
    check("fees.sql", "PL/SQL", body);
    check(
        "a.trg",
        "PL/SQL",
        "§prompt Don't stop\n§create trigger a before insert on b\nbegin\n§:new.c := 1;\nend;\n",
    );
}

#[test]
fn apex() {
    check("A.trigger", "Apex", "¬// A\n§trigger A on B (before insert) {\n§c = 'it\\'s; //';\n}\n");
    check("A.cls", "Apex", "¬/* A */\n§Public with sharing class A {\n§Integer b;\n}\n");
}

#[test]
fn ibm_i() {
    let free = "§**free\nctl-opt main(a);\n§/copy b\n¬// C\n§dcl-proc a;\n§if d = 'it''s //';\n      §*inlr = *on;\n\
        else;\n§e(1:\n2);\nendif;\nend-proc;\n";
    check("a.sqlrpgle", "RPGLE", free);
    let fixed = [
        "¬     C* It's a comment",
        "     §D total           S              9P 2",
        "     D                                     INZ(0)",
        "     §C                   IF        total > 1 AND",
        "     C                             total < 9",
        "     C                   ENDIF",
        "¬      * Free form",
        "       §total = 1 +",
        "         2;",
        "     §C                   RETURN",
    ];
    check("a.rpgle", "RPG", &fixed.join("\n"));
    check("a.clp", "CL", "§PGM\n¬/* A */\n§DSPOBJD OBJ(B/*ALL) +\n  OBJTYPE(*PGM)\nENDPGM\n");
    check("a.dspf", "DDS", "¬     A* A screen\n     §A          R MAIN\n");
}

#[test]
fn mainframe_languages() {
    check(
        "a.pli",
        "PL/I",
        "§A: PROC;\n¬/* B */\n§SELECT (C);\n§WHEN (1) §D = 'E;';\nOTHERWISE DO;\n§F = 2;\nEND;\nEND;\nEND A;\n",
    );
    let natural = "¬* A\n§DEFINE DATA LOCAL\n§1 #B (N7) /* C\nEND-DEFINE\n¬/* D\n§#B := 5\n§IF #B > 1\n  AND #B < 9\n\
        §WRITE 'A := /*'\n  *DATX #B\nEND-IF\nEND\n";
    check("A.NSP", "Natural", natural);
    check("A.NSN", "Natural", "0010§DEFINE DATA LOCAL\n0020§1 #B (I4)\n¬0030* C\n0040END-DEFINE\n");
    let assembler =
        format!("¬* A\n§B CSECT\n¬.* C\n  §{:69}X\n               MACRF=GM\n  §LA 1,L'D\n", "DCB DSORG=PS,");
    check("B.asm", "HLASM", &assembler);
}

#[test]
fn other_assemblers() {
    check("a.S", "GNU Style Assembly", "§#include <a.h>\n¬#clear\n¬@clear\n§mov r0, #1\n");
    check("a.nasm", "Assembly", "¬; it's\n§mov eax, ';'\n");
    check("a.asm", "Motorola 68K Assembly", "¬* A\n §moveq #1,d0\n");
}

#[test]
fn sas() {
    let program = "¬* It's a\n¬  comment;\n§%macro a(b);\n§data c;\n§d = e\n * 2;\n§if d then §f = 'g;'; else do;\n\
        §h = 1;\nend;\nrun;\n¬%* It's;\n§%if &b %then %do;\n§%put %str(%');\n%end;\n%mend;\n§%a(b=1)\n§%a(2);\n";
    check("a.sas", "SAS", program);
}

#[test]
fn desktop_languages() {
    let vba = "§Sub A()\n¬' B\n§If c Then §d = 1: §e f:=2 Else §g\n§h = 1 + _\n  2\nEnd Sub\n";
    check("a.bas", "BASIC", "§10 PRINT \"A: B\": §GOTO 10\n§20 REM it's: C\n");
    check("a.vba", "VB6/VBA", vba);
    let script =
        "§event a;§string b = \"~\"//\"\n¬/* c /* d */ e */\n§if f then\n§g(1) &\n + 2\nend if\nend event\n";
    check("a.srw", "PowerBuilder", script);
    check("a.prg", "xBase", "¬* A\n¬&& B\n§IF c && it's\n§SUM d ;\n  TO e\nELSE\n§f = 2 * 3\nENDIF\n");
}

#[test]
fn languages_of_business_suites() {
    let al = "¬// A\n§codeunit 1 \"B; C\"\n{\n§procedure D(E: Integer; F: Text)\nvar\n§G: array[2] of Text;\nbegin\n\
        §case E of\n§1: exit;\nend;\n§if E > 1 then\n§H('I\\');\nend;\n}\n";
    check("B.Codeunit.al", "AL", al);
    let view = "¬-- A\n§@B: { c: 1, d: 2 }\ndefine view E as select from f\n§association to G on h = i\n{\n\
        §@J: [{ k: 1, l: 2 }]\nkey m,\n§concat(n, o) as p\n}\n";
    check("e.ddls.asddls", "ABAP CDS", view);
    let abl = "¬/* A /* B */ C */\n§&SCOPED-DEFINE D 1\n§DEFINE VARIABLE e AS DECIMAL NO-UNDO.\n§FOR EACH f\n  WHERE f.g > 1.5:\n\
        §IF e = 1 THEN DO:\n§h:Run(\"~\". \").\nEND.\nEND.\n";
    check("a.p", "OpenEdge ABL", abl);
    check("A.cls", "OpenEdge ABL", "¬/* A */\n§CLASS b.A INHERITS C:\nEND CLASS.\n");
    check("a.pq", "Power Query", "¬// A\n§let\nb = f(1, \"\\\"),\n§c = [d = 1,\ne = 2]\nin\n§c\n");
}

#[test]
fn m_and_objectscript() {
    check("A.m", "M", "¬ ; A\n§B(C) §S D=\"E ;F\" §Q:D  §W !,D ; G\n §F  §D\n . §Q\n");
    let class = "¬/// A\n§Class B.C Extends %Persistent\n{\n§Property D As %String;\n§Method E()\n{\n¬ ; F\n\
        §Set g = \"\\\" §Quit g\n}\n}\n";
    check("C.cls", "ObjectScript", class);
}

#[test]
fn structured_text() {
    let block = "¬(* A (* B *) *)\n§FUNCTION_BLOCK C\nVAR CONSTANT\n§d : ARRAY [1..2] OF INT;\nEND_VAR\n§IF e THEN\n\
        §f := '$';';\nEND_IF\n§g();\nEND_FUNCTION_BLOCK\n";
    check("c.st", "Structured Text", block);
}

/// Each part's language, lines of code and logical lines.
fn parts(path: &str, text: &str) -> Vec<(&'static str, u64, u64)> {
    let parts = scan::scan(Language::detect(path, text.as_bytes()).unwrap(), text.as_bytes()).parts;
    parts.iter().map(|part| (part.language.name(), part.lines.code, part.lines.logical)).collect()
}

#[test]
fn only_the_code_in_a_document_is_code() {
    let report = "# A\n```{r b, echo=FALSE}\nc <- f(1,\n  2)\n```\n````\n```{r}\nshown\n```\n````\n```{python}\nd = 1\n```\n";
    assert_eq!(parts("a.qmd", report), [("Markdown", 0, 0), ("R", 2, 1), ("Python", 1, 1)]);
    let unit = "<?xml version=\"1.0\"?>\n<POU>\n<ST><![CDATA[a := 1;\nb := 2;]]></ST>\n</POU>\n";
    assert_eq!(parts("A.TcPOU", unit), [("Structured Text", 2, 2)]);
}

#[test]
fn a_rough_language_counts_its_lines_that_are_not_blank() {
    assert_eq!(parts("a.wren", "// A\nvar b = f(1,\n\n  2)\n"), [("Wren", 3, 3)]);
}

#[test]
fn data_under_a_rare_languages_extension_is_not_code() {
    for (path, text) in [
        ("example.com", "server {\n  listen 80;\n}\n"),
        ("zlib.pc", "prefix=/usr\nName: zlib\nDescription: a\nVersion: 1\n"),
        ("AuthKey.p8", "-----BEGIN PRIVATE KEY-----\nabc=\n"),
        ("genes.cds", &format!(">a\n{}\n", "ACGT".repeat(60))),
        ("orbit.orc", "1 2.5 (3)\n4 5.5 (6)\n"),
        ("level.wren", "{\"a\": \"b\"}\n"),
        ("COPYING.gnu", "You may (at your option) copy it.\n"),
        ("REGION.csd", "DEFINE FILE(ACCT) GROUP(CARD)\n"),
        ("a.d", "a.o: a.c \\\n b.h\n"),
    ] {
        assert_eq!(Language::detect(path, text.as_bytes()), None, "{path}");
    }
}

#[test]
fn a_file_that_shows_neither_language_is_a_guess() {
    for (path, text, name, is_guess) in [
        ("a.m", "f(1)\n", "Objective-C", true),
        ("a.m", "#import <A.h>\n", "Objective-C", false),
        ("a.m", ":- module a.\n", "Mercury", false),
        ("a.gs", "f(1)\n", "JavaScript", true),
        ("a.gs", "uses java.util.List\nf(1)\n", "Gosu", false),
        ("a.ts", "f(1)\n", "TypeScript", false),
        ("a.rs", "", "Rust", false),
        ("a.cgi", "#!/usr/bin/perl\n", "Perl", false),
    ] {
        let found = detect(path, text.as_bytes()).unwrap();
        assert_eq!((found.language.name(), found.is_guess), (name, is_guess), "{path}: {text}");
    }
}
