# Scans the repositories in portfolio.csv on four runners, and merges their shards into one report.
#
# Make the list with `cargo see-estimate portfolio --github YOUR-ORG --write-list portfolio.csv`, and commit it.
# Give the environment `portfolio` a secret, PORTFOLIO_TOKEN, that can read the repositories' contents.
name: Portfolio

on:
  workflow_dispatch:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

env:
  # Every job must install the same build, or the merge refuses the shards.
  SOURCE: https://github.com/YOUR-ORG/cargo-see-estimate
  VERSION: v0.1.0

jobs:
  scan:
    runs-on: ubuntu-latest
    environment: portfolio
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Install
        run: command -v cargo-see-estimate || cargo install --locked --git "$SOURCE" --tag "$VERSION"
      - name: Scan
        env:
          # The 4 is the length of the matrix.
          SHARD: ${{ matrix.shard }}/4
          FILE: shard-${{ matrix.shard }}.json
          # Git offers the token to github.com alone.
          PORTFOLIO_TOKEN: ${{ secrets.PORTFOLIO_TOKEN }}
          GIT_CONFIG_COUNT: 1
          GIT_CONFIG_KEY_0: credential.https://github.com.helper
          GIT_CONFIG_VALUE_0: '!f() { echo username=x-access-token; echo "password=$PORTFOLIO_TOKEN"; }; f'
        # Status 3 means that a repository failed. Its row says why, and the merge reports it.
        run: cargo-see-estimate portfolio --list portfolio.csv --shard "$SHARD" --output "$FILE" || [ $? = 3 ]
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: scan
    runs-on: ubuntu-latest
    steps:
      - name: Install
        run: command -v cargo-see-estimate || cargo install --locked --git "$SOURCE" --tag "$VERSION"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - name: Merge
        run: |
          mkdir report
          for kind in json csv md html; do
            cargo-see-estimate portfolio --merge shards/*.json --output "report/portfolio.$kind" || [ $? = 3 ]
          done
          head -c 1000000 report/portfolio.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: portfolio
          path: report
      - name: Fail if the total is incomplete
        run: cargo-see-estimate portfolio --merge shards/*.json > /dev/null
