run: |
  # text

  it's
# remark
glob: "a
  # text"
