#!/bin/bash
# Lints the benchmarks, which Cargo does not build.
set -euo pipefail

work=target/checks/benches
[ -x "$work/bin/mypy" ] || { python3 -m venv "$work" && "$work/bin/pip" install --quiet ruff mypy; }
"$work/bin/ruff" check --no-cache --line-length 120 benches
"$work/bin/mypy" --strict --cache-dir "$work/mypy" benches/*.py
rustfmt --check --edition 2024 benches/baseline/read.rs
rustc --edition 2024 --deny warnings --emit metadata --out-dir "$work" benches/baseline/read.rs
