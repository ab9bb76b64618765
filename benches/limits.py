#!/usr/bin/env python3
"""Times the release binary on each kind of input that has a limit, at a usual size and at ten times that.

    cargo build --release && benches/limits.py --write docs/limits.md

The inputs are made here, from a fixed seed. Every run starts with an empty cache.
"""

from __future__ import annotations

import argparse
import random
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from timing import BINARY, Job, machine, measure, publish

HEADER = (
    "| Input | Command | Usual size | CPU, ms | Peak MB | Ten times: CPU, ms | Peak MB |\n"
    "|---|---|---:|---:|---:|---:|---:|\n"
)


def write(path: Path, lines: Iterator[str]) -> None:
    """Piece by piece, since a child's peak memory is never shown below this script's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        file.writelines(lines)


def functions(count: int, seed: int = 0) -> Iterator[str]:
    """C, of 50 bytes a function."""
    return (f"int f{seed:06}_{n:07}(int a) {{\n    return a + {n % 9};\n}}\n\n" for n in range(count))


def large_file(folder: Path, kilobytes: int) -> None:
    write(folder / "a.c", functions(kilobytes * 20))


def flat_files(folder: Path, count: int) -> None:
    for n in range(count):
        write(folder / f"f{n}.c", functions(10, n))


def deep_folders(folder: Path, depth: int) -> None:
    for n in range(depth * 10):
        write(folder / ("d/" * (n % depth)) / f"f{n}.c", functions(10, n))


def deep_brackets(folder: Path, depth: int) -> None:
    write(folder / "a.c", (f"void f{n}() " + "{\n" * depth + "}\n" * depth for n in range(100)))


def ignore_rules(folder: Path, count: int) -> None:
    flat_files(folder, 1000)
    write(folder / ".gitignore", (f"made{n}/*.tmp\n" for n in range(count)))


def history(folder: Path, commits: int, files: int = 1) -> None:
    """Fifty people over ten years. The first commit has `files` files, and each later one rewrites a file."""

    def commit(n: int) -> Iterator[str]:
        who = f"Person {n % 50} <p{n % 50}@example.com> {1_400_000_000 + n * 315_000_000 // commits} +0000"
        yield f"commit refs/heads/main\ncommitter {who}\ndata 1\nm\n"
        for file in range(files) if n == 0 else [n % 20]:
            text = "".join(functions(10, n + file))
            yield f"M 644 inline f{file}.c\ndata {len(text)}\n{text}\n"

    write(folder.parent / "stream", (line for n in range(commits) for line in commit(n)))
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", folder], check=True)
    with (folder.parent / "stream").open() as stream:
        subprocess.run(["git", "fast-import", "--quiet"], stdin=stream, cwd=folder, check=True)


def projects(rows: int, columns: int) -> Iterator[list[str]]:
    draw = random.Random(1)
    yield ["function points", "hours", *(f"factor {n}" for n in range(columns - 2))]
    for _ in range(rows):
        size = draw.lognormvariate(5, 1)
        values = [size, size * draw.lognormvariate(2, 0.4), *(draw.uniform(1, 9) for _ in range(columns - 2))]
        yield [f"{value:.2f}" for value in values]


def table(folder: Path, rows: int, columns: int) -> None:
    write(folder / "t.csv", (",".join(row) + "\n" for row in projects(rows, columns)))


def workbook(folder: Path, rows: int) -> None:
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{schema}/{{}}" Target="{{}}"/></Relationships>'
    with zipfile.ZipFile(folder / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        sheets = f'<sheets><sheet xmlns:r="{schema}" name="A" sheetId="1" r:id="a"/></sheets>'
        book.writestr("xl/workbook.xml", f"<workbook>{sheets}</workbook>")
        with book.open("xl/worksheets/a.xml", "w") as sheet:
            sheet.write(b"<worksheet><sheetData>")
            for number, row in enumerate(projects(rows, 10)):
                cell = "<c><v>{}</v></c>" if number else '<c t="str"><v>{}</v></c>'
                sheet.write(f"<row>{''.join(map(cell.format, row))}</row>".encode())
            sheet.write(b"</sheetData></worksheet>")


def listed(folder: Path, count: int) -> None:
    for n in range(count):
        write(folder / f"p{n}/a.c", functions(50, n))
    write(folder / "list.txt", (f"./p{n}\n" for n in range(count)))


@dataclass(frozen=True)
class Case:
    """`make` fills a folder with an input of some size, and `command` is run in that folder."""

    name: str
    usual: int
    make: Callable[[Path, int], None]
    command: str


# The median model costs nothing, which leaves the reading.
IMPORT_CSV = "evaluate t.csv --models median"
CASES = [
    Case("kB in one source file", 1_000, large_file, "count"),
    Case("Files in one folder", 2_000, flat_files, "count"),
    Case("Files in a commit", 2_000, lambda folder, files: history(folder, 1, files), "count"),
    Case("Depth of folders", 12, deep_folders, "count"),
    Case("Depth of brackets", 400, deep_brackets, "count"),
    Case("Ignore rules, over 1,000 files", 1_000, ignore_rules, "count"),
    Case("Commits", 5_000, history, "."),
    Case("Rows of CSV, 10 columns", 2_000, lambda folder, rows: table(folder, rows, 10), IMPORT_CSV),
    Case("Rows of xlsx, 10 columns", 2_000, workbook, "evaluate t.xlsx --models median"),
    Case("Columns, 500 rows", 30, lambda folder, width: table(folder, 500, width), IMPORT_CSV),
    Case("Past projects, 10 columns", 100, lambda folder, rows: table(folder, rows, 10), "calibrate effort t.csv"),
    Case("Projects in a list", 100, listed, "portfolio --list list.txt"),
]


def cells(case: Case, size: int, binary: Path, runs: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "input"
        folder.mkdir()
        case.make(folder, size)
        job = Job([binary, *case.command.split()], cold=True, folder=folder)
        least = min((measure(job, "") for _ in range(runs)), key=lambda cost: cost.cpu)
    return f"{least.cpu * 1e3:,.0f} | {least.peak / 1e6:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--runs", type=int, default=3, help="each figure is from the quickest of this many")
    parser.add_argument("--write", type=Path, metavar="FILE", help="replace the table in this Markdown file")
    args = parser.parse_args()
    rows = ""
    for case in CASES:
        usual, tenfold = (cells(case, case.usual * times, args.binary.resolve(), args.runs) for times in (1, 10))
        rows += f"| {case.name} | `{case.command}` | {case.usual:,} | {usual} | {tenfold} |\n"
    publish(f"{machine()}.\n\n{HEADER}{rows}", "benchmark", args.write)


if __name__ == "__main__":
    main()
