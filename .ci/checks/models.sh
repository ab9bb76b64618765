#!/usr/bin/env bash
# The learners against reference results, scikit-learn and SciPy, on the public datasets in ../shared.
# With `speed`, it times them instead.
set -euo pipefail
. .ci/tools.sh

needs_shared
scripts=.ci/checks/models
export OMP_NUM_THREADS=1

if [ "${1:-}" = speed ]; then
    cargo build --locked --release
    python "$scripts/speed.py" target/release/cargo-see-estimate
    exit
fi

needs_binary
python "$scripts/accuracy.py" "$SEE"
python "$scripts/agreement.py" public >"$tools/cases.json"
AGREEMENT_CASES=$tools/cases.json unit_tests model::tests::agreement
"$SEE" replicate pop1 ../shared/datasets
"$SEE" replicate svr ../shared/datasets
