version: "2"
run:
  build-tags: [render, e2e, alert]
linters:
  default: standard
  enable:
  - bodyclose
  - errorlint
  - gocognit
  - gocritic
  - misspell
  - modernize
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usetesting
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/crossplane-contrib/function-always-ready]
