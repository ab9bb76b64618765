name: Download from a folder
description: Stands in for actions/download-artifact where there is no network.
inputs:
  pattern: { description: The artifacts' names, required: true }
  merge-multiple: { description: Must be true, required: true }
  path: { description: The folder to fill, required: true }
runs:
  using: composite
  steps:
    - shell: bash
      env: { PATTERN: "${{ inputs.pattern }}", MERGE: "${{ inputs.merge-multiple }}", TO: "${{ inputs.path }}" }
      run: '[ "$MERGE" = true ] && mkdir "$TO" && cp "$ARTIFACTS"/$PATTERN/* "$TO"'
