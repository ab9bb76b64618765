# For .gitlab-ci.yml: the heaviest regions in a merge request's Code Quality widget, and the gates of see-estimate.toml.
size:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - (cd / && cargo install --locked --git https://github.com/YOUR-ORG/cargo-see-estimate --tag v0.1.0)
  script:
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/target"
    - cargo-see-estimate diff --base origin/target --head HEAD --labels="$CI_MERGE_REQUEST_LABELS" --code-quality gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
