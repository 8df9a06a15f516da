version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        models:
          files: ["**/models/**"]
          allow: [github.com/handplay/handplay/models]
          list-mode: lax
          deny:
            - { pkg: github.com/handplay/handplay, desc: models imports nothing of ours }
        vision:
          files: ["**/vision/**", "!$test"]
          allow: [github.com/handplay/handplay/models, github.com/handplay/handplay/vision]
          list-mode: lax
          deny:
            - { pkg: github.com/handplay/handplay, desc: vision imports only models }
        gameplay:
          files: ["**/gameplay/**"]
          allow: [github.com/handplay/handplay/gameplay]
          list-mode: lax
          deny:
            - { pkg: github.com/handplay/handplay, desc: gameplay imports nothing of ours }
        rules:
          files: ["**/gameplay/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: C$, desc: rules are pure Go }
            - { pkg: os, desc: rules do no I/O }
            - { pkg: net, desc: rules do no I/O }
        steps:
          files: ["**/vision/{assign,classify,detect,gesture,hand,observation,posture,tuning}/*.go", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/handplay/handplay/models, desc: the steps after perceive are pure Go }
            - { pkg: github.com/handplay/handplay/vision/frame, desc: only perceive sees pixels }
            - { pkg: github.com/handplay/handplay/vision/internal, desc: only perceive sees pixels }
        internal:
          files: ["${config-path}/internal/**"]
          list-mode: lax
          deny:
            - { pkg: github.com/handplay/handplay/web, desc: web builds on internal }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/handplay/handplay]
