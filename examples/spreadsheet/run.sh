#!/usr/bin/env bash
# From a spreadsheet of past projects to estimates of new ones. The rows are illustrative.
# SEE_ESTIMATE names the program, if it is not installed.
set -euo pipefail

here=$(dirname "$0")
program=${SEE_ESTIMATE:-cargo-see-estimate}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$program" calibrate effort "$here/past.csv" --output "$work/calibration.json"
echo
"$program" predict --calibration "$work/calibration.json" \
    --function-points 300 --team-size 4 --attribute domain=web --rate 90 --currency EUR
echo
"$program" predict --calibration "$work/calibration.json" "$here/planned.csv" --rate 90 --currency EUR
