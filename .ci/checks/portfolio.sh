#!/usr/bin/env bash
# The matrix workflow under act, and the Kubernetes jobs' commands, each merge to the bytes of a single run.
# The correlations in the code are the measured ones, and totals cover as they should.
set -euo pipefail
. .ci/tools.sh

needs_binary
PATH=$(dirname "$SEE"):$PATH
project=$PWD
examples=$project/examples/portfolio

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Six repositories and a mirror of one, which falls in another shard.
make_portfolio() {
  git config --global user.name "Test Author"
  git config --global user.email author@example.com
  mkdir -p home artifacts pod/list pod/results
  for n in 1 2 3 4 5 6; do
    git init -q -b main "served/acme/app$n"
    seq $((n * 40)) | sed "s/.*/value_${n}_& = compute(&)/" > "served/acme/app$n/main.py"
    git -C "served/acme/app$n" add .
    git -C "served/acme/app$n" commit -q -m Start
  done
  git clone -q --bare served/acme/app1 served/acme/mirror
  for repository in "$scratch"/served/acme/*; do echo "file://$repository"; done > home/portfolio.csv
  cp home/portfolio.csv pod/list/
  git -C home init -q -b main
  git -C home add .
  git -C home commit -q -m List
  cargo-see-estimate portfolio --list home/portfolio.csv --output single.json
  grep -q '"kind": "mirror"' single.json
}

run_workflow() {
  local arguments=() offline=()
  for way in upload download; do
    action=$(grep -o -m1 "actions/$way-artifact@[0-9a-f]*" "$examples/workflow.yml")
    arguments+=(--local-repository "$action=$project/.ci/checks/portfolio/$way")
  done
  if unshare --net true 2>/dev/null; then offline=(unshare --net); fi
  ACT_DISABLE_VERSION_CHECK=1 "${offline[@]}" act workflow_dispatch -C home -W "$examples/workflow.yml" \
    -P ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode --container-daemon-socket - \
    --artifact-server-addr 127.0.0.1 --cache-server-addr 127.0.0.1 --secret GITHUB_TOKEN=none \
    --env GITHUB_API_URL=http://127.0.0.1 --env GITHUB_SERVER_URL=http://127.0.0.1 \
    --env "ARTIFACTS=$scratch/artifacts" "${arguments[@]}" > act.log 2>&1 || { cat act.log; return 1; }
  cmp single.json artifacts/portfolio/portfolio.json
}

# Runs a job's command once for each of its completions, as Kubernetes would.
run_job() {
  python - "$examples/$1" <<'PYTHON'
import os, subprocess, sys, yaml

job = [found for found in yaml.safe_load_all(open(sys.argv[1])) if found["kind"] == "Job"][0]["spec"]
container = job["template"]["spec"]["containers"][0]
top = container["workingDir"]
given = {item["name"]: item["value"].replace(top, os.path.abspath("pod")) for item in container.get("env", [])}
for index in range(job.get("completions", 1)):
    environment = {**os.environ, **given, "JOB_COMPLETION_INDEX": str(index)}
    subprocess.run(container["command"], cwd="pod", env=environment, check=True, stdout=subprocess.DEVNULL)
PYTHON
}

(
  cd "$scratch"
  export HOME=$scratch XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config GIT_CONFIG_NOSYSTEM=1
  make_portfolio
  run_workflow
  run_job kubernetes-scan.yml
  run_job kubernetes-merge.yml
  cmp single.json pod/results/portfolio.json
  echo "The workflow and the Kubernetes jobs give the report of a single run."
)

unit_tests portfolio::study::the_correlations
