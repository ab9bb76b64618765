"""Writes table.rs from a checkout of https://github.com/github-linguist/linguist. Needs PyYAML.

Usage: generate.py CHECKOUT
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

# Linguist's names for languages that we have under another, or take for a dialect of one.
RENAMED = {
    "Alpine Abuild": "Shell", "AutoHotkey": "AutoHotKey", "AutoIt": "Autoit", "Awk": "AWK", "Batchfile": "Batch",
    "Bison": "Yacc", "BitBake": "Bitbake", "Brightscript": "BrightScript", "C2hs Haskell": "Haskell",
    "Cairo Zero": "Cairo", "Classic ASP": "ASP", "ColdFusion CFC": "ColdFusion CFScript", "Cuda": "CUDA",
    "DM": "Dream Maker", "Fortran": "FORTRAN Legacy", "Fortran Free Form": "FORTRAN Modern", "GDB": "GDB Script",
    "Game Maker Language": "Gml", "Gentoo Ebuild": "Ebuild", "Gentoo Eclass": "Ebuild",
    "Gherkin": "Gherkin (Cucumber)", "Jai": "JAI", "Java Server Pages": "JSP", "KakouneScript": "Kakoune script",
    "Lean 4": "Lean", "Linker Script": "LD Script", "Luau": "Lua", "M4Sugar": "M4",
    "Metal": "Metal Shading Language", "OpenRC runscript": "Shell", "PLSQL": "PL/SQL", "PLpgSQL": "SQL",
    "Procfile": "Configuration", "Rocq Prover": "Coq", "SQLPL": "SQL", "Standard ML": "Standard ML (SML)",
    "Starlark": "Bazel", "TSQL": "SQL", "Tcl": "TCL", "Tcsh": "C Shell", "Unix Assembly": "GNU Style Assembly",
    "UnrealScript": "Unreal Script", "UrWeb": "Ur/Web", "VBA": "VB6/VBA", "Vim script": "Vim Script",
    "Visual Basic .NET": "Visual Basic", "Visual Basic 6.0": "VB6/VBA", "WGSL": "WebGPU Shader Language",
    "Wolfram Language": "Wolfram", "XSLT": "XSL", "ZenScript": "ZenCode", "fish": "Fish", "q": "Q",
}  # fmt: skip

# Programming languages to Linguist whose files are mostly transcripts, settings, or the input and output of programs.
DATA = """BibTeX Style, Dune, Elvish Transcript, FIRRTL, G-code, Hurl, IL Assembly, Isabelle ROOT, Jasmin,
JetBrains MPS, Julia REPL, LabVIEW, Linear Programming, MLIR, Mathematical Programming System, Python console, Quake,
SMT, ShellSession, Smali, Tape, Untyped Plutus Core"""

# Formats that we count, and that one of Linguist's tests may find under a program's extension.
FORMATS = {"INI", "JSON", "XML"}

# Extensions whose tests are left out: our own clues settle them, or the rival is too rare to be worth a search.
SETTLED = "cairo cs ftl gd gts h hh lean m4 md mojo nu odin php r rs s sol sql st star tact tpl ts tsx"

# Tests that match too much: dependency files, any comment with `%`, any brace.
LOOSE = {("d", "Makefile"), ("es", "JavaScript"), ("k", "KCL"), ("pl", "Prolog"), ("t", "Turing")}
LOOSE |= {(extension, "Raku") for extension in ("pl", "pm", "t")}

# Extensions that data, settings or documents often have. As with those that Linguist itself gives to such a
# format, a file counts only if a test or a `#!` line shows its language.
COMMON = """arc b be bf bi boot builder cdf cgi ch cp com cw dcl decls dfm dlm dsc dsl em emacs eq es eye fcgi fp frg
fun g geo gp gyp gypi ig intr io isl j kid ks las lid lmi lp ma make mg mod ms mt mu n nc ncl nl ny pac pat pb pbt ph
pir pkl plot pluginspec pml por prc qs rbi rd res rg rhistory rockspec rsc self sexp sig sl sp spc spec sps story tac
tl tm tool tst w workflow x xi zap cy di fan gap gnu mud ol os r2 r3 red tu ws zpl"""

# The likelier language where Linguist's data does not say.
LIKELIER = {"al": "AL", "ecl": "ECL", "gs": "JavaScript", "mqh": "MQL5", "plt": "Gnuplot", "trigger": "Apex"}

DIRECTORY = Path(sys.argv[1], "lib/linguist")
LANGUAGES = yaml.safe_load((DIRECTORY / "languages.yml").read_text())
HEURISTICS = yaml.safe_load((DIRECTORY / "heuristics.yml").read_text())
GENERIC = {name[1:] for name in yaml.safe_load((DIRECTORY / "generic.yml").read_text())["extensions"]}
PROGRAMMING = [name for name, language in LANGUAGES.items() if language["type"] == "programming"]
patterns: list[str] = []


def text(value: str | bool) -> str:
    """A Rust string."""
    return json.dumps(value, ensure_ascii=False)


def ours(name: str | None) -> str:
    """Our name of a language, as an `Option`."""
    return f"Some({text(RENAMED.get(name, name))})" if name and name in [*PROGRAMMING, *FORMATS] else "None"


def pattern(ruby: str | list[str]) -> int:
    """The place of a pattern, or of a list of alternatives, in the syntax of the regex crate."""
    either = "|".join(f"(?:{one})" for one in ruby) if isinstance(ruby, list) else ruby
    # Ruby's `m` is `s` elsewhere, and it takes a brace that starts no repetition for itself.
    either = either.replace("(?im)", "(?is)").replace("(?-m)", "")
    either = re.sub(r"(?<!\\)\{(?=[|)])", r"\\{", either)
    if either not in patterns:
        patterns.append(either)
    return patterns.index(either)


def conditions(rule: dict[str, Any]) -> list[str]:
    """Each pattern of a rule, and whether it must match."""
    if "and" in rule:
        return [condition for part in rule["and"] for condition in conditions(part)]
    wanted = rule.get("pattern") or HEURISTICS["named_patterns"].get(rule.get("named_pattern"))
    both = [(wanted, "true"), (rule.get("negative_pattern"), "false")]
    return [f"({pattern(ruby)}, {matches})" for ruby, matches in both if ruby]


def claim(extension: str, names: list[str]) -> str | None:
    """The row of an extension, unless no file could count by it."""
    blocks = (block for block in HEURISTICS["disambiguations"] if f".{extension}" in block["extensions"])
    rules: list[dict[str, Any]] = [] if extension in SETTLED.split() else next((it["rules"] for it in blocks), [])
    last = [rule["language"] for rule in rules if len(rule) == 1 and rule["language"] in PROGRAMMING]
    rules = [rule for rule in rules if len(rule) > 1 and (extension, rule["language"]) not in LOOSE]
    tests = [f"Test({ours(rule['language'])}, &[{', '.join(conditions(rule))}])" for rule in rules]
    programs = [name for name in names if name in PROGRAMMING]
    first = [name for name in programs if LANGUAGES[name]["extensions"][0].lower() == f".{extension}"]
    usual = LIKELIER.get(extension) or (last + first + programs)[0]
    is_common = extension in GENERIC or extension in COMMON.split()
    if is_common or (programs != names and not last and extension not in LIKELIER):
        usual = None
    is_shared = len({RENAMED.get(name, name) for name in names}) > 1 and extension not in SETTLED.split()
    if usual or tests or extension.endswith("cgi"):
        return f"Claim {{ usual: {ours(usual)}, is_shared: {text(is_shared)}, tests: &[{', '.join(tests)}] }}"
    return None


def claims(key: str) -> dict[str, list[str]]:
    """The languages that list each extension, file name or interpreter."""
    found = defaultdict(list)
    for name, language in LANGUAGES.items():
        for item in language.get(key, []):
            found[item[1:].lower() if key == "extensions" else item].append(name)
    return found


def sole(key: str) -> dict[str, str]:
    """Rows for the items that only one programming language lists."""
    return {item: text(RENAMED.get(names[0], names[0])) for item, names in claims(key).items()
            if len({RENAMED.get(name, name) for name in names}) == 1 and names[0] in PROGRAMMING}  # fmt: skip


def table(name: str, kind: str, rows: Mapping[str, str | None]) -> str:
    """A Rust table that is sorted by its first column."""
    lines = "".join(f"    ({text(key)}, {rows[key]}),\n" for key in sorted(rows) if rows[key])
    return f"\npub static {name}: &[(&str, {kind})] = &[\n{lines}];\n"


def main() -> None:
    """Writes the table beside this file."""
    data = re.split(r",\s", DATA)
    kinds = {RENAMED.get(name, name): "Data" if name in data else "Programming" for name in PROGRAMMING}
    extensions = {item: names for item, names in claims("extensions").items() if "." not in item}
    code = {item: claim(item, names) for item, names in extensions.items() if set(names) & set(PROGRAMMING)}
    formats = {name for name, language in LANGUAGES.items() if language["type"] in ("data", "prose")}
    other = [item for item, names in extensions.items() if formats & set(names)]
    version = (DIRECTORY / "VERSION").read_text().strip()
    Path(__file__).with_name("table.rs").write_text(
        f"// Code generated by generate.py from GitHub's Linguist {version}; see LICENSE. DO NOT EDIT.\n\n"
        "use super::{Claim, Test};\nuse crate::count::Kind::{self, Data, Programming};\n"
        + table("LANGUAGES", "Kind", kinds)
        + table("RENAMED", "&str", {name: text(other) for name, other in RENAMED.items()})
        + table("FILE_NAMES", "&str", sole("filenames"))
        + table("INTERPRETERS", "&str", sole("interpreters"))
        + table("EXTENSIONS", "Claim", code)
        + f"\npub const NOT_CODE: &str = {text(' '.join(sorted(other)))};\n"
        + "\npub const PATTERNS: &[&str] = &[\n" + "".join(f"    {text(one)},\n" for one in patterns) + "];\n"
    )  # fmt: skip


main()
