#!/usr/bin/env bash
# Checks the line scanner against independent lexers, parsers and formatters.
#
# With no argument it reads code that is on the machine. With directories, it reads those.
set -euo pipefail
. .ci/tools.sh

# The directory of a crate that this project depends on.
crate() {
    cargo metadata --format-version 1 --locked | python3 -c '
import json, os, sys
packages = json.load(sys.stdin)["packages"]
print(next(os.path.dirname(p["manifest_path"]) for p in packages if p["name"] == sys.argv[1]))' "$1"
}

sources=("$@")
if [ $# -eq 0 ]; then
    packages=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    npm_sources="$(dirname "$(realpath "$(command -v npm)")")/../lib"
    sources=("$packages/pip/_internal" "$packages/pip/_vendor/rich" "$(crate gix)" "$npm_sources")
    python .ci/checks/layouts.py rustfmt "$(crate ignore)"
    python .ci/checks/layouts.py clang-format "$(crate ring)/crypto/limbs"
    python .ci/checks/layouts.py prettier "$npm_sources/commands"
    python .ci/checks/layouts.py black "$packages/pip/_internal/cli"
fi

python .ci/checks/lexers.py "${sources[@]}"
for directory in "${sources[@]}"; do
    if [ -n "$(find "$directory" -name '*.rs' -print -quit)" ]; then
        SEE_ESTIMATE_RUST_SOURCES="$directory" optimised test --quiet --lib scan::tests::rust::lines_and -- --nocapture | grep -a '^Agreement'
    fi
done
