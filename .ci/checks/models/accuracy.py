"""Checks `evaluate` against the reference predictions, and the ensemble against its targets."""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

from reference import SHARED

BINARY = sys.argv[1]
SPECS = json.loads((SHARED / "reference/baseline-features.json").read_text())
WHOLE = {name: spec for name, spec in SPECS.items() if not spec["where"]}
# SEERA's effort was computed from these and the duration.
SEERA_TERMS = "Team size,Dedicated team members,Daily working hours"
TARGET = 60


def evaluate(spec: dict[str, Any], *flags: str) -> Any:
    """The JSON report on a dataset."""
    command = [BINARY, "evaluate", str(SHARED / "datasets" / spec["file"]), "--format=json", *flags]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def reference_columns(spec: dict[str, Any]) -> list[str]:
    """The flags that choose the columns of the reference results."""
    chosen = {"size": spec["size"], "features": spec["size"] + spec["numeric"], "categories": spec["nominal"]}
    return [f"--{flag}={name}" for flag, names in chosen.items() for name in names]


def predictions(spec: dict[str, Any], model: str, *flags: str) -> list[float]:
    """One model's prediction for each row of a dataset or subset."""
    split = ["--split-by", spec["where"][0]] if spec["where"] else []
    subset = str(spec["where"][1]) if spec["where"] else ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        evaluate(spec, *reference_columns(spec), *split, f"--models={model}", f"--predictions={path}", *flags)
        rows = csv.DictReader(path.read_text().splitlines())
        return [float(row["predicted"]) for row in rows if (row["subset"], row["model"]) == (subset, model)]


def check_reference() -> bool:
    """Whether every reference prediction is reproduced to its four decimals."""
    rows = list(csv.DictReader((SHARED / "reference/baseline-predictions.csv").read_text().splitlines()))
    columns = {"median": "median", "1nn": "1nn", "powerlaw": "power-law", "1nn_nosize": "1nn", "pop1_nosize": "pop1"}
    compared = differing = 0
    for name, spec in SPECS.items():
        for column, model in columns.items():
            expected = [float(row[column]) for row in rows if row["dataset"] == name and row[column]]
            if expected:
                found = predictions(spec, model, *["--no-size"] * column.endswith("nosize"))
                wrong = sum(abs(a - b) > 1e-4 for a, b in zip(found, expected, strict=True))
                compared, differing = compared + len(found), differing + wrong
                if wrong:
                    print(f"{name}, {column}: {wrong} predictions differ")
    print(f"{compared - differing} of {compared} reference predictions reproduced")
    return compared > 0 and differing == 0


def check_ensemble() -> bool:
    """Whether, with no flags, the ensemble reaches the target and beats the median on every dataset."""

    def accuracy(spec: dict[str, Any], *flags: str) -> float:
        return float(evaluate(spec, "--models=ensemble", *flags)["models"]["ensemble"]["sa"])

    found = {name: evaluate(spec)["models"] for name, spec in WHOLE.items()}
    table = {name: {model: scores["sa"] for model, scores in models.items()} for name, models in found.items()}
    for name, row in table.items():
        row["in range"] = found[name]["ensemble"]["coverage"]
    table["mean"] = {column: mean(row[column] for row in table.values()) for column in table["china"]}
    print("dataset", *table["mean"], sep=" | ")
    for name, row in table.items():
        print(name, *(f"{value:.1f}" for value in row.values()), sep=" | ")
    change = accuracy(SPECS["seera"], f"--ignore={SEERA_TERMS}") - table["seera"]["ensemble"]
    shuffled = [mean(accuracy(spec, f"--seed={seed}") for spec in WHOLE.values()) for seed in range(1, 11)]
    print(f"without SEERA's terms of effort: {table['mean']['ensemble'] + change / len(WHOLE):.1f}")
    print(f"with the reference columns: {mean(accuracy(s, *reference_columns(s)) for s in WHOLE.values()):.1f}")
    print(f"over ten shuffles: {mean(shuffled):.1f}, from {min(shuffled):.1f} to {max(shuffled):.1f}")
    return table["mean"]["ensemble"] >= TARGET and all(row["ensemble"] > row["median"] for row in table.values())


if __name__ == "__main__":
    sys.exit(0 if all([check_reference(), check_ensemble()]) else "a target was missed")
