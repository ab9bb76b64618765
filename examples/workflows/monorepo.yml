# A comment and a label for each project of a monorepo.
name: Size

on: pull_request

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  size:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # For the comment and labels.
    strategy:
      matrix:
        project: [api, web]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: YOUR-ORG/cargo-see-estimate@v0.1.0
        with:
          working-directory: ${{ matrix.project }}
          labels: true
          label-prefix: ${{ matrix.project }}-size/
