#!/usr/bin/env bash
# The bundled fits equal fresh ones, their ranges are honest, and recorded effort agrees with an independent count.
set -euo pipefail
. .ci/common.sh

unit_tests calibration::bundled:: ${WITHOUT_SHARED:+--skip independent_count}
