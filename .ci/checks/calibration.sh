#!/usr/bin/env bash
# The bundled fits equal fresh ones, their ranges are honest, and recorded effort agrees with an independent count.
set -euo pipefail

cargo test --locked --release --lib calibration::bundled:: -- --ignored
