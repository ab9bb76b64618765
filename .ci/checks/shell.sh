#!/usr/bin/env bash
# Lints every shell script.
set -euo pipefail

command -v shellcheck >/dev/null || { apt-get update -qq && apt-get install -y -qq shellcheck; } >/dev/null
git ls-files -z '*.sh' .ci/run ':!tests/cases' | xargs -0 shellcheck
