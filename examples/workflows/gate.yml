# A required check that fails past 400 logical lines, unless the pull request has the label `large-change`.
# Put the limit in see-estimate.toml instead, and no pull request can raise its own.
name: Size gate

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, labeled, unlabeled]
  merge_group:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # For the comment and labels.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: YOUR-ORG/cargo-see-estimate@v0.1.0
        with:
          max-lines: 400
          show-hours: false
          labels: true
