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
        # These files can change an XR. They import only each other, so no code that advises is behind a mark.
        marking:
          files:
          - ${base-path}/fn.go
          - ${base-path}/revision.go
          - ${base-path}/input/**
          - ${base-path}/internal/{checks,object,readiness,server,text,wire}/**
          - "!$test"
          list-mode: lax
          allow:
          - github.com/crossplane-contrib/function-always-ready/internal/checks$
          - github.com/crossplane-contrib/function-always-ready/internal/object$
          - github.com/crossplane-contrib/function-always-ready/internal/readiness$
          - github.com/crossplane-contrib/function-always-ready/internal/server$
          - github.com/crossplane-contrib/function-always-ready/internal/text$
          - github.com/crossplane-contrib/function-always-ready/internal/wire$
          deny:
          - pkg: github.com/crossplane-contrib/function-always-ready/internal
            desc: code that decides a mark may not import code that only advises; see docs/developing.md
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
