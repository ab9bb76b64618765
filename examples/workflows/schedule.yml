# The estimate of the whole repository in the job summary, every month and on request.
name: Estimate

on:
  schedule:
    - cron: "17 6 1 * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  estimate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: estimate
        uses: YOUR-ORG/cargo-see-estimate@v0.1.0
      - name: Use the outputs
        env:
          LOW: ${{ steps.estimate.outputs.hours-low }}
          HIGH: ${{ steps.estimate.outputs.hours-high }}
        run: echo "Between $LOW and $HIGH hours"
