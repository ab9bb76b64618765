#!/usr/bin/env bash
# A few projects of one's own are never worse than both the bundled model and those projects alone.
set -euo pipefail
. .ci/common.sh

needs_binary
SEE_ESTIMATE=$SEE examples/spreadsheet/run.sh >/dev/null

needs_shared
# Each public dataset whose size is in function points or lines, with the hours in its unit of effort.
sets=(
    albrecht.arff=1000 china.arff=1 cocomo81.csv=152 desharnais.arff=1 finnish.arff=1 kemerer.arff=152
    kitchenham.arff=1 maxwell.arff=1 miyazaki94.arff=160 nasa93.arff=152 sdr.arff=152
)
optimised run --locked --example learning_curve -- "${sets[@]/#/${SHARED:-../shared}/datasets/}"
