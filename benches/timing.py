"""What the benchmarks share: timing commands in turns, and rewriting a table in the docs."""

from __future__ import annotations

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/release/cargo-see-estimate"
# Quick commands get more runs, until they have had this long together or this many each.
ENOUGH_SECONDS = 5
MOST_RUNS = 101


@dataclass(frozen=True)
class Job:
    """A command. It shares a warm cache with the others, unless it is `cold`."""

    words: Sequence[str | Path]
    cold: bool = False
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    """Seconds of CPU and wall time, and bytes of resident memory."""

    cpu: float
    wall: float
    peak: float

    def cells(self) -> str:
        return f"{self.cpu * 1e3:,.0f} | {self.wall * 1e3:,.0f} | {self.peak / 1e6:.0f}"


def measure(job: Job, cache: str) -> Cost:
    with tempfile.TemporaryDirectory() as empty:
        environment = {**os.environ, **job.environment, "SEE_ESTIMATE_CACHE": empty if job.cold else cache}
        quiet = subprocess.DEVNULL
        began = time.perf_counter()
        process = subprocess.Popen(job.words, stdout=quiet, stderr=quiet, env=environment, cwd=job.folder)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    # 3 is a run that finished, but could not read some file.
    if process.returncode not in (0, 3):
        sys.exit(f"{' '.join(map(str, job.words))} exited with {process.returncode}")
    # A child's peak is never below that of this script, from which it was forked.
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def medians(jobs: Mapping[str, Job], runs: int) -> dict[str, Cost]:
    """The jobs take turns, so that a busy moment costs them all alike. A first round warms the caches."""
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    with tempfile.TemporaryDirectory() as cache:
        for job in jobs.values():
            measure(job, cache)
        began = time.perf_counter()
        for run in range(max(runs, MOST_RUNS)):
            if run >= runs and time.perf_counter() - began > ENOUGH_SECONDS:
                break
            for name, job in jobs.items():
                costs[name].append(measure(job, cache))
    median = statistics.median
    return {
        name: Cost(median(c.cpu for c in taken), median(c.wall for c in taken), median(c.peak for c in taken))
        for name, taken in costs.items()
    }


def output(*words: str | Path) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout.strip()


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = model.group(1) if model else os.uname().machine
    return f"{os.cpu_count()} cores of {processor}, {os.uname().sysname}, a warm file cache"


def publish(table: str, section: str, page: Path | None) -> None:
    """Prints the table, and puts it between the `<!-- section -->` marks of the page."""
    print(table)
    if page:
        between = re.compile(f"(<!-- {section} -->\n).*(<!-- /{section} -->)", re.DOTALL)
        text, found = between.subn(lambda marks: marks[1] + table + marks[2], page.read_text())
        if not found:
            sys.exit(f"{page} has no <!-- {section} --> section")
        page.write_text(text)
