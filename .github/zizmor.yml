rules:
  unpinned-uses:
    config:
      policies:
        # The examples' stand-in for this repository has no commit to pin.
        YOUR-ORG/*: ref-pin
        "*": hash-pin
