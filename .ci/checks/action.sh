#!/usr/bin/env bash
# Lints the action and the workflows, runs them under act, tries HTTPS, and checks `diff` against real formatters.
# An argument, such as `https`, runs only the tests with that in their name.
set -euo pipefail

tools=$PWD/target/action-tools
if [ ! -x "$tools/bin/act" ] || [ ! -x "$tools/bin/socat" ]; then
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge act=0.2.87 actionlint zizmor shellcheck openssl socat
fi
if [ ! -x "$tools/npm/node_modules/.bin/prettier" ]; then
  npm install --silent --prefix "$tools/npm" prettier@3
fi
if [ ! -x "$tools/venv/bin/black" ]; then
  python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet black
fi
export PATH=$PATH:$tools/bin:$tools/npm/node_modules/.bin:$tools/venv/bin

workflows=(.github/workflows/*.yml)
for example in examples/workflows/*.yml; do
  [[ $example == *gitlab* ]] || workflows+=("$example")
done
shellcheck .github/action/*.sh "$0"
actionlint "${workflows[@]}"
zizmor --offline --quiet --config .github/zizmor.yml action.yml "${workflows[@]}"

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
