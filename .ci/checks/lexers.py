"""Compares the scanner with independent lexers and parsers on every file under some directories.

Python is checked against `tokenize` and `ast`, and other languages against Pygments.
Rust is checked by `src/count/scan/tests/rust.rs`.
"""

import argparse
import ast
import io
import itertools
import os
import re
import subprocess
import sys
import tempfile
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pygments.lexers import get_lexer_by_name

PYGMENTS = {
    "BASH": "bash",
    "C": "c",
    "C Header": "c",
    "C#": "csharp",
    "C++": "cpp",
    "C++ Header": "cpp",
    "CSS": "css",
    "Dart": "dart",
    "Go": "go",
    "Java": "java",
    "JavaScript": "javascript",
    "Kotlin": "kotlin",
    "Lua": "lua",
    "PHP": "php",
    "Ruby": "ruby",
    "Scala": "scala",
    "Shell": "bash",
    "Swift": "swift",
    "TypeScript": "typescript",
}

IF_ZERO = re.compile(r"(#\s*if\s+)0")

# Pygments is too slow for larger files.
MAX_BYTES = 200_000

# Fewer files than this say nothing about a share.
MIN_FILES = 200


@dataclass
class Scanned:
    """One row printed by the `line_classes` test."""

    path: Path
    language: str
    logical: int
    classes: str


def scan(paths: Iterable[Path]) -> Iterator[Scanned]:
    """Runs the scanner on `paths`."""
    test = "cargo --config .ci/optimised.toml test --lib -- --ignored --nocapture --quiet tests::cases::line_classes"
    with tempfile.NamedTemporaryFile("w") as names:
        names.writelines(f"{path.absolute()}\n" for path in paths)
        names.flush()
        environment = os.environ | {"SEE_ESTIMATE_PATHS": names.name}
        rows = subprocess.run(test.split(), env=environment, capture_output=True, text=True, check=True)
    for row in (line for line in rows.stdout.splitlines() if "\t" in line):
        path, language, logical, classes = row.split("\t")
        yield Scanned(Path(path), language, int(logical), classes)


def classify(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """The class of each line, given spans of `m` (comment) and `s` (string). All else is code or space."""
    kinds = [" " if letter <= " " else "c" for letter in text]
    for start, end, kind in spans:
        kinds[start:end] = ("c" if kind == "s" else "m") * (end - start)
    classes, start = [], 0
    for line in io.StringIO(text, newline="\n"):
        found = kinds[start : start + len(line)]
        classes.append("c" if "c" in found else "m" if "m" in found else "b")
        start += len(line)
    return "".join(classes)


def kind_of(token: str) -> str:
    """`m` for a comment, `s` for a string, and `c` for all else, from the name of a token's type."""
    if token.startswith(("Token.Comment", "Token.Literal.String.Doc")):
        return "c" if token.startswith("Token.Comment.Preproc") else "m"
    return "s" if token.startswith("Token.Literal.String") else "c"


def by_pygments(text: str, language: str) -> str | None:
    """Line classes by Pygments, or `None` if it met text that it could not lex."""
    # Pygments takes `#if 0` for a comment. To a compiler's lexer it is code.
    tokens = list(get_lexer_by_name(PYGMENTS[language], stripnl=False).get_tokens(IF_ZERO.sub(r"\g<1>1", text)))
    if any(str(token) == "Token.Error" for token, _ in tokens):
        return None
    spans = []
    at = 0
    for kind, run in itertools.groupby(tokens, lambda pair: kind_of(str(pair[0]))):
        value = "".join(value for _, value in run)
        if kind == "m":
            # Some lexers take in the white space around a comment.
            spans.append((at + len(value) - len(value.lstrip()), at + len(value.rstrip()), kind))
        elif kind == "s":
            spans.append((at, min(at + len(value), len(text)), kind))
        at += len(value)
    return classify(text, spans)


def is_docstring(node: ast.AST) -> bool:
    """Whether a node is a string that is a whole statement."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def by_python(text: str) -> tuple[str, int] | None:
    """Line classes and statements by Python's own tokenizer and parser, or `None` for invalid code."""
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return None
    offsets = [0, 0]
    for line in io.StringIO(text, newline="\n"):
        offsets.append(offsets[-1] + len(line))
    docstrings = {(node.lineno, node.col_offset) for node in nodes if isinstance(node, ast.Expr) and is_docstring(node)}
    spans = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        name = tokenize.tok_name[token.type]
        if name in ("COMMENT", "STRING", "FSTRING_MIDDLE"):
            kind = "m" if name == "COMMENT" or token.start in docstrings else "s"
            spans.append((offsets[token.start[0]] + token.start[1], offsets[token.end[0]] + token.end[1], kind))
    counted = (ast.stmt, ast.ExceptHandler, ast.match_case)
    return classify(text, spans), sum(isinstance(node, counted) and not is_docstring(node) for node in nodes)


def verdicts(file: Scanned) -> Iterator[tuple[str, str | None]]:
    """For each check that applies to a file, its name and the first disagreement, if any."""
    text = file.path.read_text(encoding="utf-8-sig", errors="replace")
    if file.language == "Python":
        classes, statements = by_python(text) or (None, 0)
        if classes is not None:
            yield "Python statements", None if statements == file.logical else f" {file.logical}, not {statements}"
    else:
        classes = by_pygments(text, file.language)
    if classes is not None:
        pairs = enumerate(zip(file.classes + "$", classes + "$", strict=False), 1)
        differences = (f"{line}: {ours}, not {theirs}" for line, (ours, theirs) in pairs if ours != theirs)
        yield file.language.removesuffix(" Header").replace("BASH", "Shell"), next(differences, None)


def main() -> int:
    """Prints each disagreement and the share of files that agree."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", type=Path)
    parser.add_argument("--most", type=int, default=1000, help="files to take, evenly spread, in each language")
    parser.add_argument("--least", type=float, default=99.5, help="the percentage that must agree")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    paths = sorted(path for directory in arguments.directories for path in directory.rglob("*"))
    by_language = defaultdict(list)
    for file in scan(path for path in paths if path.is_file() and path.stat().st_size < MAX_BYTES):
        if file.language == "Python" or file.language in PYGMENTS:
            by_language[file.language].append(file)
    results = defaultdict(list)
    for files in by_language.values():
        taken = min(len(files), arguments.most)
        for file in (files[index * len(files) // taken] for index in range(taken)):
            for check, difference in verdicts(file):
                results[check].append(difference is None)
                if difference is not None:
                    print(f"{file.path}:{difference}")
    missed = not results
    for check, agreed in sorted(results.items()):
        share = 100 * sum(agreed) / len(agreed)
        print(f"{check:20} {sum(agreed):5} of {len(agreed):5} files agree: {share:.2f}%")
        missed |= len(agreed) >= MIN_FILES and share < arguments.least
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
