version: "2"
run:
  build-tags: [render, e2e, alert]
linters:
  default: standard
  enable:
  - bodyclose
  - depguard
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
    depguard:
      rules:
        # These files can change an XR. They import neither advice nor a command, so no code that advises is behind a mark.
        marking:
          files:
          - ${base-path}/fn.go
          - ${base-path}/revision.go
          - ${base-path}/input/**
          - ${base-path}/internal/**
          - "!${base-path}/internal/{advice,command,testkit}/**"
          - "!$test"
          list-mode: lax
          deny:
          - pkg: github.com/crossplane-contrib/function-always-ready/internal/advice
            desc: code that decides a mark may not import code that only advises; see docs/developing.md
          - pkg: github.com/crossplane-contrib/function-always-ready/internal/command
            desc: code that decides a mark may not import the commands; see docs/developing.md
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
