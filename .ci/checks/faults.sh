#!/usr/bin/env bash
# Faults that were once found in the product, each as a small script in ../shared/faults.
set -euo pipefail
. .ci/tools.sh

needs_shared
needs_binary
../shared/faults/run files code people
