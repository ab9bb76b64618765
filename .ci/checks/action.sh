#!/usr/bin/env bash
# Runs the action and the example workflows under act, tries HTTPS, and checks `diff` against real formatters.
# An argument, such as `https`, runs only the tests with that in their name.
set -euo pipefail
. .ci/tools.sh

# The tests give act a home of its own, where cargo would not find its toolchain.
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
tests=(cargo test --locked --test all -- --ignored "${@:-action_}" diff_formatters::)
if unshare --net true 2>/dev/null && command -v ip >/dev/null; then
  # With only a loopback, nothing that act or the action does can reach a real server.
  cargo fetch --locked
  CARGO_NET_OFFLINE=true unshare --net sh -c 'ip link set lo up && exec "$@"' sh "${tests[@]}"
else
  "${tests[@]}"
fi
