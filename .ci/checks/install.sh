#!/usr/bin/env bash
# Outside the checkout: the main job after each way of installing, and the library without the command line.
set -euo pipefail

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Debug builds in the same target directory reuse the dependencies that the tests have built.
export CARGO_TARGET_DIR=$checkout/target SEE_ESTIMATE_CACHE=$work/cache

mkdir -p "$work/user/src"
cp examples/estimate.rs "$work/user/src/main.rs"
estimates_with() {
    local report
    report=$(cd "$work/user" && PATH="$1/bin:$PATH" cargo see-estimate)
    grep 'Effort to date' <<<"$report"
}

cargo package --locked --no-verify --allow-dirty --quiet
tar -xzf "$(find target/package -maxdepth 1 -name 'cargo-see-estimate-*.crate' | sort | tail -n 1)" -C "$work"
cargo install --quiet --locked --debug --root "$work/from-archive" --path "$work"/cargo-see-estimate-*/
estimates_with "$work/from-archive"

cargo install --quiet --locked --debug --root "$work/from-git" --git "file://$checkout" --rev "$(git rev-parse HEAD)" cargo-see-estimate
estimates_with "$work/from-git"

cat >"$work/user/Cargo.toml" <<TOML
[package]
name = "user"
version = "0.0.0"
edition = "2024"

[dependencies]
cargo-see-estimate = { path = "$checkout", default-features = false }

[profile.dev]
debug = false
TOML
cp Cargo.lock "$work/user/"
cd "$work/user"
cargo run --quiet | grep ' hours '
# clap itself is not listed, since tokei depends on it.
if cargo tree --edges normal --prefix none | grep -E '^(clap_complete|clap_mangen|indicatif|ureq|rustls) '; then
    echo "the library depends on the command line's crates" >&2
    exit 1
fi
