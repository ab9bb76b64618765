"""Times `evaluate` on china against scikit-learn on the same folds and search, and then on 5,000 rows.

scikit-learn runs only the six models that it has parts for; `evaluate` runs all nine.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from reference import SHARED, Floats, load_all
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

Point = tuple[int, ...]
BUDGET = 40
BOUNDS = [range(-3, 7), range(-6, 1), range(-8, 3)]
MOVES = [(0, -1, 0), (0, 1, 0), (-1, 0, 0), (1, 0, 0), (1, 0, -1), (0, 0, -1), (0, 0, 1), (-1, 0, 1)]


def folds(rows: int, count: int) -> PredefinedSplit:
    """Row i is in fold i mod `count`."""
    return PredefinedSplit(np.arange(rows) % count)


def tabu(error: Callable[[Point], float]) -> Point:
    """The product's search, so that both sides try the same parameters."""
    here: Point = (0, -3, 0)
    tried, stride = {here: error(here)}, 2

    def free(point: Point, stride: int) -> list[Point]:
        moved = (tuple(at + stride * step for at, step in zip(point, move, strict=True)) for move in MOVES)
        return [p for p in moved if p not in tried and all(at in b for at, b in zip(p, BOUNDS, strict=True))]

    while len(tried) < BUDGET:
        near = free(here, stride)[: BUDGET - len(tried)]
        tried.update({point: error(point) for point in near})
        here = min(near or [point for point in tried if free(point, 1)], key=tried.__getitem__)
        best = min(tried, key=tried.__getitem__)
        if not near:
            stride = 1
        elif here != best and stride > 1:
            here, stride = best, 1
    return min(tried, key=tried.__getitem__)


def tuned_svr(x: Floats, y: Floats) -> BaseEstimator:
    """An RBF machine tuned on three inner folds."""

    def machine(point: Point) -> SVR:
        return SVR(C=2.0 ** point[0], epsilon=2.0 ** point[1], gamma=2.0 ** point[2] / x.shape[1])

    def error(point: Point) -> float:
        splits = folds(len(y), 3).split()
        return float(sum(abs(machine(point).fit(x[a], y[a]).predict(x[b]) - y[b]).sum() for a, b in splits))

    return machine(tabu(error)).fit(x, y)


def scikit_learn() -> tuple[float, float]:
    """The CPU seconds to cross-validate its models, not counting imports, and the part of them in SVR."""
    china = load_all()["china"]
    began, in_svr = time.process_time(), 0.0
    sizes, effort = np.column_stack(list(china.sizes.values())), china.effort
    levels = np.eye(4)[[int(level or 1) - 1 for level in china.categories["Resource"]]]
    raw, logs, y = np.hstack([sizes, levels]), np.log1p(sizes), np.log(effort)
    for train, test in folds(len(y), 10).split():
        ranged = MinMaxScaler().fit(raw[train]).transform(raw)
        standard = np.hstack([StandardScaler().fit(logs[train]).transform(logs), levels])
        inner = folds(len(train), 10)
        penalties = {"ccp_alpha": y[train].var() * 0.5 ** (np.arange(34) / 2)}
        for model, x, target in [
            (DummyRegressor(strategy="median"), raw, effort),
            (LinearRegression(), logs[:, :1], y),
            (KNeighborsRegressor(1), ranged, effort),
            (GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 2, 3]}, cv=inner), ranged, effort),
            (GridSearchCV(DecisionTreeRegressor(min_samples_leaf=5), penalties, cv=inner), raw, y),
        ]:
            model.fit(x[train], target[train]).predict(x[test])
        searching = time.process_time()
        tuned_svr(standard[train], (y[train] - y[train].mean()) / y[train].std()).predict(standard[test])
        in_svr += time.process_time() - searching
    return time.process_time() - began, in_svr


def product(table: Path) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of the whole command."""
    child = subprocess.Popen([sys.argv[1], "evaluate", table], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"evaluate failed on {table}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_synthetic(path: Path, rows: int) -> None:
    """Projects with a size and 15 attributes, of which two matter."""
    random = np.random.default_rng(1)
    points, factors = random.lognormal(6, 1.5, rows), random.normal(0, 1, (rows, 15))
    rate = np.exp(2 + 0.3 * factors[:, 0] + 0.3 * abs(factors[:, 1]) + random.normal(0, 0.4, rows))
    header = ",".join(["Function points", *(f"Factor {index}" for index in range(15)), "Effort (hours)"])
    np.savetxt(path, np.column_stack([points, factors, points**0.9 * rate]), "%.4f", ",", header=header, comments="")


if __name__ == "__main__":
    (ours, _), (theirs, svr) = product(SHARED / "datasets/china.arff"), scikit_learn()
    print(f"china, CPU seconds: evaluate {ours:.2f}, scikit-learn {theirs:.1f} (SVR alone {svr:.1f})")
    with tempfile.TemporaryDirectory() as folder:
        write_synthetic(Path(folder, "large.csv"), 5000)
        seconds, megabytes = product(Path(folder, "large.csv"))
    print(f"5,000 rows: {seconds:.1f} CPU seconds, {megabytes:.0f} MB on {os.cpu_count()} threads")
