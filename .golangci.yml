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

formatters:
  enable: [gofmt]
