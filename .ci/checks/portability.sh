#!/usr/bin/env bash
# The dependencies' licences, the minimum Rust version, and that the code and tests compile for Windows and macOS.
set -euo pipefail

# A standard library works only with its own compiler, and conda-forge has all three at this version.
version=1.96.0
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
tools=$PWD/target/checks/portability

# The rest of .ci/run builds and tests with the default toolchain, so that is what proves the minimum.
minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if [[ $(rustc --version) != "rustc $minimum."* ]]; then
    rustup toolchain install --profile minimal "$minimum"
    rustup run "$minimum" cargo check --locked --all-targets --target-dir "$tools-minimum"
fi

if [ ! -x "$tools/bin/cargo-deny" ]; then
    libraries=("${targets[@]/#/rust-std-}")
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge cargo-deny "rust=$version" "${libraries[@]/%/=$version}"
fi
"$tools/bin/cargo-deny" --locked check licenses sources

for target in "${targets[@]}"; do
    # Nothing is linked, so ring's C and assembly, which need that platform's compiler, are skipped.
    RUSTC=$tools/bin/rustc cargo check --quiet --locked --all-targets --target "$target" --target-dir "$tools-build" \
        --config "target.$target.ring_core_0_17_14_.rustc-link-lib=[]"
done
