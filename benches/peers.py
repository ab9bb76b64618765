"""Our count and estimate beside tokei, scc and a bare read of the files."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import ROOT, Cost, Job, machine, medians, output

HEADER = (
    "| Tree | Command | CPU, ms | Wall, ms | Peak MB | Peer's CPU ÷ this | Peer's wall ÷ this | CPU ÷ reading |\n"
    "|---|---|---:|---:|---:|---:|---:|---:|\n"
)
READING = "reading only"
# `-c` turns off scc's count of complexity, which is its fastest setting.
PEERS = {"tokei": ["tokei"], "scc -c": ["scc", "-c"]}


def installed() -> dict[str, list[str]]:
    return {name: words for name, words in PEERS.items() if shutil.which(words[0])}


def rows(tree: Path, costs: dict[str, Cost]) -> str:
    peers = [costs[name] for name in installed()]
    cpu, wall = min(peer.cpu for peer in peers), min(peer.wall for peer in peers)
    return "".join(
        f"| {tree.name} | {name} | {cost.cells()} "
        f"| {cpu / cost.cpu:.1f} | {wall / cost.wall:.1f} | {cost.cpu / costs[READING].cpu:.1f} |\n"
        for name, cost in costs.items()
    )


def table(trees: list[Path], binary: Path, runs: int) -> str:
    versions = [output(words[0], "--version").replace(" version", "").split()[:2] for words in installed().values()]
    text = f"{machine()}, {', '.join(' '.join(version) for version in versions)}.\n\n{HEADER}"
    with tempfile.TemporaryDirectory() as folder:
        reader = Path(folder, "read")
        subprocess.run(["rustc", "-O", "--edition=2024", ROOT / "benches/baseline/read.rs", "-o", reader], check=True)
        for tree in trees:
            jobs = {name: Job([*words, tree]) for name, words in installed().items()}
            jobs |= {READING: Job([reader, tree]), "count": Job([binary, "count", tree]), "estimate": Job([binary, tree])}
            text += rows(tree, medians(jobs, runs))
    return text
