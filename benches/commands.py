"""Every command, through the command line, the library and the Action's step."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from timing import ROOT, Job, medians, output

# The pull request is a repository's last so many commits.
COMMITS = 20


def action(repository: Path, binary: Path, work: Path, event: str) -> Job:
    """The step as GitHub starts it. With no token, it makes no request."""
    base, head = output("git", "-C", repository, "rev-parse", f"HEAD~{COMMITS}", "HEAD").split()
    pull = {"number": 1, "commits": COMMITS, "base": {"sha": base}, "head": {"sha": head}}
    (work / event).write_text(json.dumps({"pull_request": pull} if event == "pull_request" else {}))
    environment = {
        "GITHUB_EVENT_NAME": event,
        "GITHUB_EVENT_PATH": str(work / event),
        "GITHUB_SHA": head,
        "GITHUB_REPOSITORY": "owner/name",
        "GITHUB_SERVER_URL": "http://127.0.0.1",
        "GITHUB_OUTPUT": str(work / "output"),
        "GITHUB_STEP_SUMMARY": str(work / "summary"),
        "RUNNER_TEMP": str(work),
        "SEE_ESTIMATE_COMMENT": "false",
        "SEE_ESTIMATE_TOKEN": "",
    }
    return Job([binary, "action"], cold=True, folder=repository, environment=environment)


def on_repository(repository: Path, binary: Path, work: Path) -> dict[str, Job]:
    def job(*words: str, cold: bool = False) -> Job:
        return Job([binary, *words, repository], cold=cold)

    return {
        "`count`": job("count"),
        "`count --rev HEAD`": job("count", "--rev", "HEAD"),
        "An estimate, the first time": job(cold=True),
        "An estimate": job(),
        "An estimate through the library": Job([binary.parent / "examples/estimate", repository]),
        "`--explain`, the first time": job("--explain", cold=True),
        "`--format html`": job("--format", "html"),
        f"`diff` of {COMMITS} commits": job("diff", "--base", f"HEAD~{COMMITS}", "--head", "HEAD"),
        "The Action on those commits": action(repository, binary, work, "pull_request"),
        "The Action on a schedule": action(repository, binary, work, "schedule"),
        "`trend`": job("trend", cold=True),
        "`portfolio`, the first time": job("portfolio", cold=True),
        "`portfolio`": job("portfolio"),
    }


def on_tables(binary: Path, work: Path) -> dict[str, Job]:
    past, planned = ROOT / "examples/spreadsheet/past.csv", ROOT / "examples/spreadsheet/planned.csv"
    ratios, own = ROOT / "calibration/ratios/measurements.csv", work / "calibration.json"
    lines: dict[str, list[str | Path]] = {
        "`predict --function-points 300`": ["predict", "--function-points", "300"],
        "`calibrate effort` on the example table": ["calibrate", "effort", past, "--output", own],
        "`predict` on the example plans, with that": ["predict", planned, "--calibration", own],
        "`evaluate` on the example table": ["evaluate", past],
        "`evaluate` on the bundled calibration": ["evaluate"],
        "`calibrate ratios` on the bundled measurements": ["calibrate", "ratios", ratios, "--output", work / "r.toml"],
        "`schema`": ["schema"],
    }
    return {name: Job([binary, *words], cold=True, folder=work) for name, words in lines.items()}


def table(repositories: list[Path], binary: Path, runs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        columns = [medians(on_repository(repository, binary, Path(folder)), runs) for repository in repositories]
        others = medians(on_tables(binary, Path(folder)), runs)
    names = "".join(f" {repository.name}: CPU, ms | Wall, ms | Peak MB |" for repository in repositories)
    text = f"| Command |{names}\n|---|{'---:|' * 3 * len(columns)}\n"
    text += "".join(f"| {name} | {' | '.join(costs[name].cells() for costs in columns)} |\n" for name in columns[0])
    text += "\n| Command | CPU, ms | Wall, ms | Peak MB |\n|---|---:|---:|---:|\n"
    return text + "".join(f"| {name} | {cost.cells()} |\n" for name, cost in others.items())
