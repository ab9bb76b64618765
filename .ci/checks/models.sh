#!/usr/bin/env bash
# The learners against reference results, scikit-learn and SciPy, on the public datasets in ../shared.
# With `speed`, it times them instead.
set -euo pipefail

binary=target/release/cargo-see-estimate
scripts=.ci/checks/models
work=target/models-check
export PYTHONDONTWRITEBYTECODE=1 OMP_NUM_THREADS=1

[ -d "$work/venv" ] || python3 -m venv "$work/venv"
tools=$work/venv/bin
"$tools/pip" install --quiet --disable-pip-version-check scikit-learn scipy ruff mypy

if [ "${1:-}" = speed ]; then
    "$tools/python" "$scripts/speed.py" "$binary"
    exit
fi

"$tools/ruff" check --no-cache --line-length 120 "$scripts"
"$tools/mypy" --strict --ignore-missing-imports --cache-dir "$work/mypy" "$scripts"

"$tools/python" "$scripts/accuracy.py" "$binary"
"$tools/python" "$scripts/agreement.py" public >"$work/cases.json"
AGREEMENT_CASES=$work/cases.json cargo test --locked --test all model_agreement::
"$binary" replicate pop1 ../shared/datasets
"$binary" replicate svr ../shared/datasets
