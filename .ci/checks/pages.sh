#!/usr/bin/env bash
# Real pages in headless Chromium, and real JSON against its schema with Ajv.
#   pages.sh screenshot REPOSITORY   retakes the picture in the README
#   pages.sh speed REPOSITORY...     times a 60-point trend against 60 estimates, and compares them
set -euo pipefail
. .ci/tools.sh

if [ "${1:-}" = speed ] && [ -z "${SEE:-}" ]; then
    cargo build --locked --release
    SEE=target/release/cargo-see-estimate
fi
needs_binary
copy_page_scripts

case ${1:-} in
screenshot) node "$pages/screenshot.js" "$2" docs/images/report.png ;;
speed) node "$pages/speed.js" "${@:2}" ;;
*) cd "$pages" && node --test --test-concurrency=1 schemas.js browser.js ;;
esac
