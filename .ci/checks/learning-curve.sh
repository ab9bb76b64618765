#!/usr/bin/env bash
# A few projects of one's own are never worse than both the bundled model and those projects alone.
set -euo pipefail
. .ci/common.sh

needs_binary
SEE_ESTIMATE=$SEE examples/spreadsheet/run.sh >/dev/null

needs_shared
unit_tests learning_curve
