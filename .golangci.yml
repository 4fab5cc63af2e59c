version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    misspell:
      ignore-rules: [neighbours]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        spec-stands-alone:
          files: ["**/spec/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        impl-never-sees-the-spec:
          files: ["**/impl/**/*.go", "**/impl/*.go", "!**/impl/internal/asmgen/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, golang.org/x/sys/cpu, github.com/gridlaw/gridlaw/impl/internal]
        worker-code-has-no-dependencies:
          files: ["**/internal/trial/*.go", "**/internal/memo/*.go", "**/internal/form/*.go", "**/internal/gotype/*.go", "**/internal/learn/*.go", "**/internal/repro/*.go", "**/internal/probe/*.go", "**/internal/call/*.go", "**/internal/serve/*.go", "**/internal/foreign/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gridlaw/gridlaw/internal/trial
            - github.com/gridlaw/gridlaw/internal/memo
            - github.com/gridlaw/gridlaw/internal/form
            - github.com/gridlaw/gridlaw/internal/gotype
            - github.com/gridlaw/gridlaw/internal/learn
            - github.com/gridlaw/gridlaw/internal/repro
            - github.com/gridlaw/gridlaw/internal/probe
            - github.com/gridlaw/gridlaw/internal/call
            - github.com/gridlaw/gridlaw/internal/serve
        a-plan-is-plain-data:
          files: ["**/internal/form/*.go", "!$test"]
          deny: [{pkg: reflect, desc: every language shares this package}]
        only-gopgen-uses-gopter:
          files: ["!**/props/gopgen/*.go"]
          deny: [{pkg: github.com/leanovate/gopter, desc: it adds many modules to a user's graph}]
        the-suite-never-sees-impl:
          files: ["${config-path}/internal/**/*.go", "**/props/*.go", "**/props/gopgen/*.go", "**/fuzz/*.go", "!$test"]
          deny: [{pkg: github.com/gridlaw/gridlaw/impl, desc: only props/builtin pairs operations with it}]
        machinery-lies-below-props:
          files: ["${config-path}/internal/**/*.go", "!$test"]
          deny: [{pkg: github.com/gridlaw/gridlaw/props, desc: props is built on this package}]

formatters:
  enable: [gofmt]
