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
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
# The log asks for what a count of people and days needs, co-authors included.
SCRIPT = """printf '%s\\0' "$1"/*/ | xargs -0 -n 1 -P "$2" sh -c \
'tokei --output json "$1"; git -C "$1" log --no-merges --format="%aN %aE %aI %(trailers:key=Co-authored-by)"' sh"""


class Cost(NamedTuple):
    """Seconds of wall and CPU time, and megabytes of resident memory."""

    wall: float
    cpu: float
    peak: float


def measure(command: list[str], cache: Path) -> Cost:
    began = time.perf_counter()
    environment = {**os.environ, "SEE_ESTIMATE_CACHE": str(cache)}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        sys.exit(f"this failed: {command}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--binary", default=str(ROOT / "target/release/cargo-see-estimate"))
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    if not shutil.which("tokei"):
        sys.exit("tokei is not on PATH")
    checkouts = sorted(path.resolve() for path in arguments.folder.iterdir() if path.is_dir())

    with tempfile.TemporaryDirectory() as scratch:
        cache, tenfold = Path(scratch, "cache"), Path(scratch, "tenfold")
        # Each link has a cache entry of its own, so every checkout is read ten times over.
        for copy in range(10):
            (tenfold / str(copy)).mkdir(parents=True)
            for checkout in checkouts:
                (tenfold / str(copy) / checkout.name).symlink_to(checkout)

        def scan(folder: Path, cold: bool) -> Cost:
            if cold:
                shutil.rmtree(cache, ignore_errors=True)
            return measure([arguments.binary, "portfolio", str(folder)], cache)

        script = ["sh", "-c", SCRIPT, "sh", str(arguments.folder), str(os.cpu_count())]
        commands: dict[str, Callable[[], Cost]] = {
            "tokei and `git log`": lambda: measure(script, cache),
            "Cold scan": lambda: scan(arguments.folder, cold=True),
            "Unchanged rescan": lambda: scan(arguments.folder, cold=False),
        }
        rounds = [[run() for run in commands.values()] for _ in range(arguments.runs + 1)][1:]
        medians = [Cost(*map(statistics.median, zip(*runs))) for runs in zip(*rounds)]
        costs = dict(zip(commands, medians))
        costs["Cold scan of ten times as many"] = scan(tenfold, cold=True)

    cold = costs["Cold scan"]
    print(f"{len(checkouts)} checkouts on {os.cpu_count()} cores\n")
    print("| Command | Wall, s | CPU, s | Peak MB | Wall ÷ cold scan | CPU ÷ cold scan |\n|---|---:|---:|---:|---:|---:|")
    for name, cost in costs.items():
        ratios = f"{cost.wall / cold.wall:.3g} | {cost.cpu / cold.cpu:.3g}"
        print(f"| {name} | {cost.wall:.3f} | {cost.cpu:.3f} | {cost.peak:.0f} | {ratios} |")


if __name__ == "__main__":
    main()
