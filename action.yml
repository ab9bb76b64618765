name: see-estimate
description: Size a pull request by the real work in it, show where to look, and estimate its effort
branding:
  icon: bar-chart-2
  color: blue

inputs:
  token:
    description: For the comment and labels, and for fetching what the checkout lacks
    default: ${{ github.token }}
  working-directory:
    description: The folder to measure, such as one project of a monorepo
    default: .
  comment:
    description: Whether to keep one comment on the pull request
    default: "true"
  comment-from:
    description: "The smallest size class that gets a comment: XS, S, M, L or XL"
    default: S
  comment-author:
    description: The login that the token posts as. Found out if left empty
  show-hours:
    description: "`false` keeps hours out of the comment, the summary and the log"
  annotations:
    description: How many of the heaviest regions to annotate, from 0 to 10
    default: "5"
  labels:
    description: Whether to label the pull request with its size class
    default: "false"
  label-prefix:
    description: What size labels begin with
    default: size/
  max-lines:
    description: Fail past this many logical lines
  max-points:
    description: Fail past this many function points
  max-hours:
    description: Fail past this many hours, at the median
  waiver-label:
    description: The label that waives the gates, if the base's settings have none of their own. `large-change` if left empty

outputs:
  size:
    description: XS, S, M, L or XL
    value: ${{ steps.measure.outputs.size }}
  lines:
    description: The logical lines of the change, or of the repository's production code
    value: ${{ steps.measure.outputs.lines }}
  added:
    description: Logical lines added
    value: ${{ steps.measure.outputs.added }}
  modified:
    description: Logical lines modified
    value: ${{ steps.measure.outputs.modified }}
  deleted:
    description: Logical lines deleted
    value: ${{ steps.measure.outputs.deleted }}
  function-points:
    description: Function points
    value: ${{ steps.measure.outputs.function-points }}
  hours:
    description: The median effort
    value: ${{ steps.measure.outputs.hours }}
  hours-low:
    description: The low end of the 80% range
    value: ${{ steps.measure.outputs.hours-low }}
  hours-high:
    description: The high end of the 80% range
    value: ${{ steps.measure.outputs.hours-high }}
  gate:
    description: none, passed, failed or waived
    value: ${{ steps.measure.outputs.gate }}
  report:
    description: The path of the full report, as JSON
    value: ${{ steps.measure.outputs.report }}

runs:
  using: composite
  steps:
    - name: Find cargo-see-estimate
      id: find
      shell: bash
      env:
        # The runner fills this context in only for `env`.
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/binary.sh" find

    - name: Restore an earlier build
      id: restore
      if: steps.find.outputs.cache-key
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.find.outputs.folder }}
        key: ${{ steps.find.outputs.cache-key }}

    - name: Build from the action's source
      if: steps.find.outputs.cache-key && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        FOLDER: ${{ steps.find.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/binary.sh" build "$FOLDER"

    # Saved now, so that a failed gate does not cost the next run a build.
    - name: Save the build
      if: steps.find.outputs.cache-key && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.find.outputs.folder }}
        key: ${{ steps.find.outputs.cache-key }}

    - name: Measure
      id: measure
      shell: bash
      env:
        BINARY: ${{ steps.find.outputs.binary }}
        SEE_ESTIMATE_TOKEN: ${{ inputs.token }}
        SEE_ESTIMATE_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        SEE_ESTIMATE_COMMENT: ${{ inputs.comment }}
        SEE_ESTIMATE_COMMENT_FROM: ${{ inputs.comment-from }}
        SEE_ESTIMATE_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        SEE_ESTIMATE_SHOW_HOURS: ${{ inputs.show-hours }}
        SEE_ESTIMATE_ANNOTATIONS: ${{ inputs.annotations }}
        SEE_ESTIMATE_LABELS: ${{ inputs.labels }}
        SEE_ESTIMATE_LABEL_PREFIX: ${{ inputs.label-prefix }}
        SEE_ESTIMATE_MAX_LINES: ${{ inputs.max-lines }}
        SEE_ESTIMATE_MAX_POINTS: ${{ inputs.max-points }}
        SEE_ESTIMATE_MAX_HOURS: ${{ inputs.max-hours }}
        SEE_ESTIMATE_WAIVER_LABEL: ${{ inputs.waiver-label }}
      run: |
        "$BINARY" action
