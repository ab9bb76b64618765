"""Reads the public datasets apart from the product, with the columns that the reference results used."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
SHARED = Path("../shared")
RATINGS = [
    ["vl", "l", "n", "h", "vh", "xh"],
    ["very low", "low", "nominal", "high", "very high", "extra high"],
]


@dataclass
class Projects:
    """A dataset's effort and features. NaN, or None in a category, is a missing value."""

    effort: Floats
    sizes: dict[str, Floats]
    numbers: dict[str, Floats]
    categories: dict[str, list[str | None]]


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a CSV or ARFF file, by column name."""
    lines = [line.strip() for line in path.read_text("utf-8-sig", "replace").splitlines()]
    if path.suffix == ".csv":
        header, *rows = csv.reader(lines, delimiter=";" if ";" in lines[0] else ",")
    else:
        declared = (re.match(r"@attribute\s+('[^']*'|\"[^\"]*\"|\S+)", line, re.IGNORECASE) for line in lines)
        header = [match[1] for match in declared if match]
        start = [line.lower() for line in lines].index("@data") + 1
        rows = [line.split(",") for line in lines[start:] if line and not line.startswith("%")]
    return [{clean(name): clean(cell) for name, cell in zip(header, row, strict=True)} for row in rows]


def clean(text: str) -> str:
    """Without quotes or padding."""
    return text.strip(" \t'\"")


def number(cell: str) -> float:
    """A number, a rating's rank, or NaN."""
    for scale in RATINGS:
        if cell.lower() in scale:
            return scale.index(cell.lower())
    return np.nan if cell in ("?", "N/A", "") else float(cell.replace(",", "."))


def load_all() -> dict[str, Projects]:
    """Every dataset and subset in the reference results."""
    found = {}
    for name, spec in json.loads((SHARED / "reference/baseline-features.json").read_text()).items():
        rows = read_rows(SHARED / "datasets" / spec["file"])
        if spec["where"]:
            rows = [row for row in rows if row[spec["where"][0]] == str(spec["where"][1])]
        numeric = [spec["effort"], *spec["size"], *spec["numeric"]]
        values = {column: np.array([number(row[column]) for row in rows]) for column in numeric}
        found[name] = Projects(
            values[spec["effort"]],
            {column: values[column] for column in spec["size"]},
            {column: values[column] for column in spec["numeric"]},
            {c: [None if row[c] in ("?", "N/A") else row[c] for row in rows] for c in spec["nominal"]},
        )
    return found


def as_dataset(projects: Projects) -> dict[str, object]:
    """The JSON form of the library's `Dataset`."""
    features: list[dict[str, object]] = []
    columns: list[list[float | None]] = []
    for kind, group in (("size", projects.sizes), ("number", projects.numbers)):
        for name, values in group.items():
            features.append({"name": name, "kind": kind})
            columns.append([None if np.isnan(value) else float(value) for value in values])
    for name, cells in projects.categories.items():
        levels = sorted({cell for cell in cells if cell is not None})
        features.append({"name": name, "kind": {"category": {"levels": levels}}})
        columns.append([None if cell is None else levels.index(cell) for cell in cells])
    return {
        "features": features,
        "rows": list(zip(*columns, strict=True)),
        "effort": projects.effort.tolist(),
        "groups": list(range(len(projects.effort))),
    }
