#!/usr/bin/env bash
# The linters and type checkers of all that Cargo does not build: shell, Python, JavaScript and workflows.
set -euo pipefail
. .ci/tools.sh

ours() { git ls-files "$@" ':!tests'; }

ours '*.sh' .ci/run | xargs shellcheck --external-sources

ours '*.py' | xargs ruff check --quiet --no-cache --line-length 120
# A folder at a time, since scripts in two folders may share a name. scikit-learn and SciPy declare no types.
for folder in $(ours '*.py' | xargs dirname | sort -u); do
    options=(--strict --cache-dir "$tools/mypy")
    [ "$folder" != .ci/checks/models ] || options+=(--ignore-missing-imports)
    mypy "${options[@]}" "$folder"/*.py
done

copy_page_scripts
(cd "$pages" && eslint && tsc)

rustfmt --check --edition 2024 benches/baseline/read.rs
rustc --edition 2024 --deny warnings --emit metadata --out-dir "$tools" benches/baseline/read.rs

workflows=(.github/workflows/*.yml)
for example in examples/workflows/*.yml; do
    [[ $example == *gitlab* ]] || workflows+=("$example")
done
actionlint "${workflows[@]}" examples/portfolio/workflow.yml
zizmor --offline --quiet --config .github/zizmor.yml action.yml "${workflows[@]}"
zizmor --offline --quiet examples/portfolio/workflow.yml
kubernetes-validate --strict examples/portfolio/kubernetes-*.yml
