#!/usr/bin/env bash
# The dependencies' licences, the minimum Rust version, and that the code and tests compile for Windows and macOS.
set -euo pipefail
. .ci/tools.sh

# The rest of .ci/run builds and tests with the default toolchain, so that is what proves the minimum.
minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if [[ $(rustc --version) != "rustc $minimum."* ]]; then
    rustup toolchain install --profile minimal "$minimum"
    rustup run "$minimum" cargo check --locked --all-targets --target-dir target/minimum
fi

cargo-deny --locked check licenses sources

options=()
for target in "${cross_targets[@]}"; do
    # Nothing is linked, so ring's C and assembly, which need that platform's compiler, are skipped.
    options+=(--target "$target" --config "target.$target.ring_core_0_17_14_.rustc-link-lib=[]")
done
RUSTC=$tools/conda/bin/rustc cargo check --quiet --locked --all-targets --target-dir target/cross "${options[@]}"
