#!/usr/bin/env bash
# Installs the checks' tools under target/tools, unless they are there, and puts them on PATH.
# Each check that needs a tool sources this, from the top of the repository.
set -euo pipefail
. .ci/common.sh

tools=$PWD/target/tools
# A standard library works only with its own compiler, and conda-forge has all three at this version.
cross_rust=1.96.0
cross_targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)

install_tools() {
    rm -rf "$tools"
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check --no-compile \
        ruff mypy Pygments==2.21.1 types-Pygments types-PyYAML black==26.12.0 clang-format==23.1.8 \
        scikit-learn scipy openpyxl kubernetes-validate

    mkdir "$tools/npm"
    cp .ci/package.json "$tools/npm"
    npm install --prefix "$tools/npm" --silent --no-audit --no-fund

    # GitHub's runners have Miniconda, at $CONDA.
    local conda libraries=("${cross_targets[@]/#/rust-std-}")
    conda=$(command -v micromamba || command -v conda || echo "${CONDA:?install micromamba or conda}/bin/conda")
    "$conda" create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge \
        act=0.2.87 actionlint zizmor shellcheck jq openssl socat cargo-deny \
        "rust=$cross_rust" "${libraries[@]/%/=$cross_rust}"

    if ! command -v chromium >/dev/null; then
        local apt=(apt-get -qq)
        [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
        "${apt[@]}" update
        "${apt[@]}" install -y --no-install-recommends chromium fonts-inter >/dev/null
    fi
}

recipe=$(cat .ci/tools.sh .ci/package.json | cksum)
if [ "$recipe" != "$(cat "$tools/installed" 2>/dev/null)" ]; then
    install_tools
    echo "$recipe" >"$tools/installed"
fi
# The conda prefix comes last, so that its Rust does not hide the default one.
export PATH=$tools/python/bin:$tools/npm/node_modules/.bin:$PATH:$tools/conda/bin
export PYTHONPYCACHEPREFIX=$tools/pycache

# Node looks for packages above a script, so those that drive the pages run from a copy.
pages=$tools/npm/pages
copy_page_scripts() {
    rm -rf "$pages"
    cp -r .ci/checks/pages "$pages"
    cp templates/tables.js "$pages"
}
