#!/usr/bin/env bash
# Keeps the fuzzer compiling. `cargo test` runs its checks on seeded input, and fuzz/run.sh runs the fuzzer itself.
set -euo pipefail

cp Cargo.lock fuzz/
cargo fmt --manifest-path fuzz/Cargo.toml --check
# Nothing is linked, so naming a library that is not there saves compiling libFuzzer.
CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a RUSTC_WRAPPER="$PWD/fuzz/instrument.sh" \
    cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- --deny warnings
