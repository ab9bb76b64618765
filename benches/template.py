#!/usr/bin/env python3
"""Times portfolios of projects from one template, and fails if ten times as many cost over twelve times the CPU.

    cargo build --release && benches/template.py

Such projects share most of their lines, and may share their first commit, so each may be a duplicate of any other.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import BINARY, Job, machine, medians, publish

MOST_GROWTH = 12
TEMPLATE = "".join(f"import common{line}\n" for line in range(60))


def own_code(project: int, lines: int) -> str:
    return "".join(f"v{project}_{line} = f({line})\n" for line in range(lines))


def folders(home: Path, count: int, lines: int) -> list[str]:
    """Folders with no git, each with the template and some lines of its own."""
    for project in range(count):
        folder = home / f"{lines}/{project}"
        folder.mkdir(parents=True)
        (folder / "app.py").write_text(TEMPLATE + own_code(project, lines))
    return [f"./{lines}/{project}" for project in range(count)]


def histories(home: Path, count: int) -> list[str]:
    """Lines of three commits from the template's. Bare repositories borrow them from one store."""

    def commit(mark: int, parent: int, code: str) -> str:
        committer = f"committer A <a@example.com> {1_600_000_000 + mark} +0000"
        head = f"commit refs/heads/main\nmark :{mark}\n{committer}\ndata 0\n"
        return head + (f"from :{parent}\n" if parent else "") + f"M 644 inline app.py\ndata {len(code)}\n{code}\n"

    stream = [commit(1, 0, TEMPLATE)]
    for project in range(count):
        stream.append(commit(2 * project + 2, 1, TEMPLATE + own_code(project, 2)))
        stream.append(commit(2 * project + 3, 2 * project + 2, TEMPLATE + own_code(project, 4)))
        stream.append(f"get-mark :{2 * project + 3}\n")
    repository = home / "all.git"
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", repository], check=True)
    words: list[str | Path] = ["git", "-C", repository, "fast-import", "--quiet", "--depth=1"]
    tips = subprocess.run(words, input="".join(stream), text=True, capture_output=True, check=True).stdout
    for project, tip in enumerate(tips.split()):
        clone = home / f"clones/{project}.git"
        (clone / "objects/info").mkdir(parents=True)
        (clone / "refs").mkdir()
        (clone / "objects/info/alternates").write_text(f"{repository}/objects\n")
        (clone / "HEAD").write_text(f"{tip}\n")
    return [f"./clones/{project}.git" for project in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--projects", type=int, default=500, help="in the smaller portfolio")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--page", type=Path, help="rewrite the table in this page, such as docs/portfolio.md")
    arguments = parser.parse_args()
    few, many = arguments.projects, 10 * arguments.projects

    table = f"CPU seconds of an unchanged rescan, on {machine()}:\n\n"
    table += f"| Each project has 60 lines of the template and | {few:,} | {many:,} | Growth |\n|---|---:|---:|---:|\n"
    growths = []
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        cases = {
            "20 of its own": folders(home, many, 20),
            "7 of its own": folders(home, many, 7),
            "4 of its own, and the template's first commit": histories(home, many),
        }
        for name, rows in cases.items():
            jobs = {}
            for count in (few, many):
                listed = home / f"{count}.txt"
                listed.write_text("\n".join(rows[:count]))
                jobs[str(count)] = Job([arguments.binary, "portfolio", "--list", listed])
            small, large = (cost.cpu for cost in medians(jobs, arguments.runs).values())
            growths.append(large / small)
            table += f"| {name} | {small:.2f} | {large:.2f} | {large / small:.1f} |\n"
    publish(table, "template", arguments.page)
    if max(growths) > MOST_GROWTH:
        sys.exit(f"ten times as many projects cost more than {MOST_GROWTH} times the CPU")


if __name__ == "__main__":
    main()
