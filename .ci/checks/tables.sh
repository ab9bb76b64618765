#!/usr/bin/env bash
# Every public dataset imports with no flags, with the columns that its documentation and the reference give.
set -euo pipefail
. .ci/common.sh

needs_shared
unit_tests table::tests::datasets
