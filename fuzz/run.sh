#!/usr/bin/env bash
# Usage: fuzz/run.sh scanner|arff|table|list MINUTES [libFuzzer's flags]
#
# The corpus grows in target/fuzz/TARGET, and an input that fails is saved beside that folder.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?name a target: scanner, arff, table or list} minutes=${2:?give the minutes to run}
shift 2

cp Cargo.lock fuzz/
RUSTC_WRAPPER="$PWD/fuzz/instrument.sh" cargo build --release --manifest-path fuzz/Cargo.toml --target-dir target

# The short string literals of a parser's source are its dictionary.
case $target in
scanner) source=(src/count/{scan,language}) ;;
list) source=(src/portfolio/list src/table/read src/settings) ;;
*) source=(src/table) ;;
esac
corpus="target/fuzz/$target"
mkdir -p "$corpus"
LC_ALL=C grep -rhoE '"([^"\\]|\\.)*"' "${source[@]}" | LC_ALL=C grep -xE '"([] !#-[^-~]|\\["\\]){1,24}"' | sort -u >"$corpus.dict"

FUZZ_CORPUS=$corpus exec target/release/fuzz "$corpus" -dict="$corpus.dict" -artifact_prefix="$corpus-" \
    -max_total_time=$((60 * minutes)) -max_len=1024 -timeout=10 -print_final_stats=1 "$@"
