version: 2
updates:
# test/e2e builds against the root module, so the two move together.
- package-ecosystem: gomod
  directories: [/, /test/e2e]
  schedule:
    interval: weekly
  groups:
    go:
      patterns: ["*"]
- package-ecosystem: gomod
  directories: [/tools/*]
  schedule:
    interval: monthly
  # Go records the module of a pinned tool as indirect.
  allow:
  - dependency-type: all
  groups:
    tools:
      patterns: ["*"]
- package-ecosystem: github-actions
  directories: [/]
  schedule:
    interval: monthly
  groups:
    actions:
      patterns: ["*"]
