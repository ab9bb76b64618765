name: Upload to a folder
description: Stands in for actions/upload-artifact where there is no network.
inputs:
  name: { description: The artifact's name, required: true }
  path: { description: A file or folder, required: true }
runs:
  using: composite
  steps:
    - shell: bash
      env: { NAME: "${{ inputs.name }}", FROM: "${{ inputs.path }}" }
      run: mkdir "$ARTIFACTS/$NAME" && find "$FROM" -type f -exec cp {} "$ARTIFACTS/$NAME" ';'
