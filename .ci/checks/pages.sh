#!/usr/bin/env bash
# Real pages in headless Chromium, and real JSON against its schema with Ajv.
#   pages.sh screenshot REPOSITORY   retakes the picture in the README
#   pages.sh speed REPOSITORY...     times a 60-point trend against 60 estimates, and compares them
set -euo pipefail

SEE=$(realpath "${SEE:-target/release/cargo-see-estimate}")
export SEE
work=target/pages-check

if ! command -v chromium >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium fonts-inter
fi
# Node looks for packages beside the scripts, so they run from a copy.
mkdir -p "$work"
cp .ci/checks/pages/* templates/tables.js "$work"
npm install --prefix "$work" --silent --no-audit --no-fund

case ${1:-} in
screenshot) node "$work/screenshot.js" "$2" docs/images/report.png ;;
speed) node "$work/speed.js" "${@:2}" ;;
*)
    cd "$work"
    npx eslint
    npx tsc
    node --test --test-concurrency=1 schemas.js browser.js
    ;;
esac
