#!/usr/bin/env bash
# The bundled fits equal fresh ones, their ranges are honest, and recorded effort agrees with an independent count.
set -euo pipefail
. .ci/common.sh

optimised test --locked --lib -- --ignored calibration::bundled:: ${WITHOUT_SHARED:+--skip independent_count}
