#!/usr/bin/env python3
"""Times a portfolio scan, cold and unchanged, against a script that runs tokei and `git log` on each checkout.

    cargo build --release && benches/portfolio.py DIR

DIR holds checkouts, one in each child folder, and tokei must be on PATH. The script runs as many checkouts at
once as there are cores. The commands take turns, and each figure is the median of its runs.
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from timing import BINARY, Job, machine, measure, medians, publish

# The log asks for what a count of people and days needs, co-authors included.
LOG = 'git -C "$1" log --no-merges --format="%aN %aE %aI %(trailers:key=Co-authored-by)"'


def on_each(folder: Path, command: str) -> Job:
    script = """printf '%s\\0' "$1"/*/ | xargs -0 -n 1 -P "$2" sh -c "$3" sh"""
    return Job(["sh", "-c", script, "sh", folder, str(os.cpu_count()), command])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--page", type=Path, help="rewrite the table in this page, such as docs/portfolio.md")
    arguments = parser.parse_args()
    if not shutil.which("tokei"):
        sys.exit("tokei is not on PATH")
    folder, scan = arguments.folder, [arguments.binary, "portfolio"]
    checkouts = sorted(path.resolve() for path in folder.iterdir() if path.is_dir())

    jobs = {
        "tokei and `git log`": on_each(folder, f'tokei --output json "$1"; {LOG}'),
        "`git log` alone": on_each(folder, LOG),
        "Cold scan": Job([*scan, folder], cold=True),
        "Unchanged rescan": Job([*scan, folder]),
    }
    costs = medians(jobs, arguments.runs)
    with tempfile.TemporaryDirectory() as tenfold:
        # Each link has a cache entry of its own, so every checkout is read ten times over.
        for copy in range(10):
            Path(tenfold, str(copy)).mkdir()
            for checkout in checkouts:
                Path(tenfold, str(copy), checkout.name).symlink_to(checkout)
        costs["Cold scan of ten times as many"] = measure(Job([*scan, tenfold], cold=True), "")

    cold = costs["Cold scan"]
    table = f"{len(checkouts)} checkouts, on {machine()}:\n\n"
    table += "| Command | CPU, ms | Wall, ms | Peak MB | CPU ÷ cold scan | Wall ÷ cold scan |\n|---|---:|---:|---:|---:|---:|\n"
    for name, cost in costs.items():
        table += f"| {name} | {cost.cells()} | {cost.cpu / cold.cpu:.3g} | {cost.wall / cold.wall:.3g} |\n"
    publish(table, "portfolio", arguments.page)


if __name__ == "__main__":
    main()
