#!/usr/bin/env python3
"""Times the release binary against tokei, scc and a bare read of the files.

    cargo build --release && benches/speed.py --write docs/speed.md DIR...

tokei must be on PATH; scc is measured if it is. The commands take turns, so that a busy moment
costs them all alike, and each figure is the median of its runs.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = re.compile(r"(<!-- benchmark -->\n).*(<!-- /benchmark -->)", re.DOTALL)
HEADER = (
    "| Tree | Command | CPU, ms | Wall, ms | Peak MB | tokei's CPU ÷ this | tokei's wall ÷ this | CPU ÷ reading |\n"
    "|---|---|---:|---:|---:|---:|---:|---:|\n"
)
READING = "reading only"
# Small trees get more runs, until they have had this long or this many.
SECONDS_PER_TREE = 5
MOST_RUNS = 101


@dataclass(frozen=True)
class Cost:
    """Seconds of CPU and wall time, and bytes of resident memory."""

    cpu: float
    wall: float
    peak: float


def measure(command: list[str], cache: str) -> Cost:
    began = time.perf_counter()
    environment = {**os.environ, "SEE_ESTIMATE_CACHE": cache}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {process.returncode}")
    # A child's peak is never below that of this script, about 10 MB, from which it was forked.
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def commands(tree: Path, binary: str, reader: str) -> dict[str, list[str]]:
    found = {"tokei": ["tokei", str(tree)]}
    if shutil.which("scc"):
        found["scc -c"] = ["scc", "-c", str(tree)]
    found[READING] = [reader, str(tree)]
    found["count"] = [binary, "count", str(tree)]
    found["estimate"] = [binary, str(tree)]
    if (tree / ".git").exists():
        found["count --rev HEAD"] = [binary, "count", "--rev", "HEAD", str(tree)]
    return found


def medians(lines: dict[str, list[str]], runs: int) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = {name: [] for name in lines}
    with tempfile.TemporaryDirectory() as cache:
        for command in lines.values():
            measure(command, cache)
        began = time.perf_counter()
        for run in range(max(runs, MOST_RUNS)):
            if run >= runs and time.perf_counter() - began > SECONDS_PER_TREE:
                break
            for name, command in lines.items():
                costs[name].append(measure(command, cache))
    median = statistics.median
    return {
        name: Cost(median(c.cpu for c in taken), median(c.wall for c in taken), median(c.peak for c in taken))
        for name, taken in costs.items()
    }


def rows(tree: Path, costs: dict[str, Cost]) -> str:
    tokei, reading = costs["tokei"], costs[READING]
    return "".join(
        f"| {tree.name} | {name} | {cost.cpu * 1e3:,.0f} | {cost.wall * 1e3:,.0f} | {cost.peak / 1e6:.0f} "
        f"| {tokei.cpu / cost.cpu:.1f} | {tokei.wall / cost.wall:.1f} | {cost.cpu / reading.cpu:.1f} |\n"
        for name, cost in costs.items()
    )


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    tokei = subprocess.run(["tokei", "--version"], capture_output=True, text=True, check=True).stdout.split()
    processor = model.group(1) if model else os.uname().machine
    return f"{os.cpu_count()} cores of {processor}, {os.uname().sysname}, a warm file cache, tokei {tokei[1]}.\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", nargs="+", type=Path, metavar="DIR")
    parser.add_argument("--binary", default=str(ROOT / "target/release/cargo-see-estimate"))
    parser.add_argument("--runs", type=int, default=5, help="the fewest runs of each command")
    parser.add_argument("--write", type=Path, metavar="FILE", help="replace the table in this Markdown file")
    args = parser.parse_args()
    if not shutil.which("tokei"):
        sys.exit("tokei is not on PATH: cargo install tokei --locked")
    table = machine() + HEADER
    with tempfile.TemporaryDirectory() as folder:
        reader = f"{folder}/read"
        subprocess.run(["rustc", "-O", "--edition=2024", str(ROOT / "benches/baseline/read.rs"), "-o", reader], check=True)
        for tree in args.trees:
            table += rows(tree.resolve(), medians(commands(tree.resolve(), args.binary, reader), args.runs))
    print(table, end="")
    if args.write:
        text, found = TABLE.subn(lambda marks: marks[1] + table + marks[2], args.write.read_text())
        if not found:
            sys.exit(f"{args.write} has no <!-- benchmark --> section")
        args.write.write_text(text)


if __name__ == "__main__":
    main()
