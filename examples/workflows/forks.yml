# Comments and labels on pull requests from forks too.
#
# The token of pull_request_target can write, so no step here may check out or run the fork's code.
# The checkout is the default branch, and the action fetches the head as git objects, which it only reads.
name: Size

on: pull_request_target # zizmor: ignore[dangerous-triggers] The head is never checked out or run.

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
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: YOUR-ORG/cargo-see-estimate@v0.1.0
        with:
          labels: true
