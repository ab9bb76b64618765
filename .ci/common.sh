#!/usr/bin/env bash
# What .ci/run and the checks share.

# Cargo, for checks that are too slow without optimisation.
optimised() { cargo --config .ci/optimised.toml "$@"; }

# Runs the library's tests that match, ignored or not, optimised. It fails if none matches, as after a renaming.
unit_tests() {
    optimised test --locked --lib -- --include-ignored --nocapture "$@" |
        awk '{ print } /^test result: ok\. [1-9]/ { ran = 1 } END { exit !ran }'
}

# Sets SEE to an optimised binary, unless it names one.
needs_binary() {
    if [ -z "${SEE:-}" ]; then
        optimised build --locked
        SEE=target/optimised/cargo-see-estimate
        install -D target/debug/cargo-see-estimate "$SEE"
    fi
    SEE=$(realpath "$SEE")
    export SEE
}

# Ends the check if the data in ../shared is to be done without. Otherwise its absence is a failure.
needs_shared() {
    if [ -n "${WITHOUT_SHARED:-}" ]; then
        echo "Skipped what needs ../shared."
        exit 0
    fi
}
