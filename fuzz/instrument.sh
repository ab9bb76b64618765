#!/usr/bin/env bash
# A wrapper for rustc that adds libFuzzer's coverage counters to our own crates, on stable Rust.
# `--cfg fuzzing` makes the library export its targets.
case "${CARGO_CRATE_NAME:-}" in
see_estimate | fuzz)
    exec "$@" --cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
        -Cllvm-args=-sanitizer-coverage-{inline-8bit-counters,pc-table}
    ;;
*) exec "$@" ;;
esac
