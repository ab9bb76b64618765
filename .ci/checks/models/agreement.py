"""Prints what scikit-learn and SciPy give on fixed cases, for `src/model/tests/agreement.rs` to match.

With `public`, the cases are the public datasets; otherwise they are the small synthetic ones that the
test keeps in `src/model/tests/agreement.json`.
"""

import json
import sys

import numpy as np
from reference import Floats, load_all
from scipy.stats import mannwhitneyu
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

Case = dict[str, object]
TIE_BREAKS = 200


def regression_case(inputs: Floats, targets: Floats) -> Case:
    """Trees and machines fitted on four rows in five, and what they predict for every row."""
    train = np.arange(len(targets)) % 5 != 0
    x, y = inputs[train], targets[train]
    trees = []
    for split, leaf, penalty in [(2, 1, 0.0), (10, 1, 0.0), (2, 3, 0.0), (2, 2, 0.02)]:
        tree = DecisionTreeRegressor(min_samples_split=split, min_samples_leaf=leaf, ccp_alpha=penalty * y.var())
        # Equally good splits give a row several right answers. scikit-learn picks by its seed or by rounding
        # error, so both are varied.
        shifts = enumerate(np.random.default_rng(0).uniform(-9, 9, TIE_BREAKS))
        answers = np.array([tree.set_params(random_state=s).fit(x, y + by).predict(inputs) - by for s, by in shifts])
        allowed = [np.unique(row.round(6)).tolist() for row in answers.T]
        trees.append({"split": split, "leaf": leaf, "penalty": penalty, "allowed": allowed})
    machines = []
    for cost, epsilon, gamma in [(1.0, 0.1, 0.3), (16.0, 0.02, 0.05), (0.125, 0.5, 1.0)]:
        predicted = SVR(C=cost, epsilon=epsilon, gamma=gamma, tol=1e-6).fit(x, y).predict(inputs)
        parameters = {"cost": cost, "epsilon": epsilon, "gamma": gamma}
        machines.append({"parameters": parameters, "predicted": predicted.round(6).tolist()})
    return {"rows": inputs.tolist(), "targets": targets.tolist(), "trees": trees, "machines": machines}


def rank_case(first: Floats, second: Floats) -> Case:
    """A two-sided Mann-Whitney test."""
    result = mannwhitneyu(first, second)
    return {"first": first.tolist(), "second": second.tolist(), "u": result.statistic, "p": result.pvalue}


def synthetic() -> dict[str, list[Case]]:
    """Cases that hold nobody's data."""
    random = np.random.default_rng(1)
    inputs = random.integers(-16, 17, (40, 3)) / 8
    targets = (np.sin(inputs[:, 0]) + inputs[:, 1] / 2 + random.normal(0, 0.3, 40)).round(3)
    shapes = [(4, 5), (8, 8), (3, 20), (9, 9), (15, 22)]
    samples = [(random.normal(0, 1, a).round(d), random.normal(1, 1, b).round(d)) for a, b in shapes for d in (0, 4)]
    return {"regressions": [regression_case(inputs, targets)], "ranks": [rank_case(*pair) for pair in samples]}


def public() -> dict[str, list[Case]]:
    """A regression and a rank test from each public dataset."""
    cases: dict[str, list[Case]] = {"regressions": [], "ranks": []}
    for projects in load_all().values():
        inputs = np.column_stack([*map(np.log1p, projects.sizes.values()), *projects.numbers.values()])
        inputs = np.nan_to_num((inputs - np.nanmean(inputs, 0)) / (np.nanstd(inputs, 0) + 1e-9))
        # On a grid of 1/256, thresholds are exact in scikit-learn's single precision as well as in our double.
        cases["regressions"].append(regression_case((inputs * 256).round() / 256, np.log(projects.effort)))
        cases["ranks"].append(rank_case(projects.effort[::2], projects.effort[1::2]))
    return cases


if __name__ == "__main__":
    print(json.dumps(public() if sys.argv[1:] == ["public"] else synthetic(), separators=(",", ":")))
