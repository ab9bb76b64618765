name: Restore
description: Stands in for actions/cache/restore under act, with the folder $MOCK_CACHE as the store
inputs:
  path: { description: The folder to fill }
  key: { description: Its name in the store }
outputs:
  cache-hit:
    description: Whether the store had it
    value: ${{ steps.copy.outputs.hit }}
runs:
  using: composite
  steps:
    - id: copy
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
      run: |
        if [ -d "$MOCK_CACHE/$KEY" ]; then
          mkdir -p "$FOLDER" && cp -a "$MOCK_CACHE/$KEY/." "$FOLDER" && echo hit=true >>"$GITHUB_OUTPUT"
        fi
