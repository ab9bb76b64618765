name: Save
description: Stands in for actions/cache/save under act, with the folder $MOCK_CACHE as the store
inputs:
  path: { description: The folder to keep }
  key: { description: Its name in the store }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
      run: mkdir -p "$MOCK_CACHE" && cp -a "$FOLDER" "$MOCK_CACHE/$KEY"
