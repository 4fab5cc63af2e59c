name: gridlaw
description: Check 2-D grid code, annotate each faulty function and write a job summary.

inputs:
  paths:
    description: Files, folders or patterns to audit, separated by spaces or one to a line.
    default: ./...
  effort:
    description: quick, standard or deep.
    default: standard
  seed:
    description: The seed of the random cases.
    default: "1"
  strict:
    description: Set to true to fail on warnings and on unmatched functions.
    default: "false"
  baseline:
    description: A file of known failures.
    default: ""
  since:
    description: A git revision, such as the base of a pull request. Only what the changes since then can affect is checked.
    default: ""
  shard:
    description: I/N, to check one part of the work in a matrix.
    default: ""
  args:
    description: More arguments for gridlaw audit, separated by spaces or one to a line.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
  go-version:
    description: A release of Go, such as 1.26.1, for this step alone. By default it uses the Go on PATH.
    default: ""

runs:
  using: composite
  steps:
    # setup-go changes PATH and GOTOOLCHAIN for the rest of the job, so it is only for a runner with no Go.
    - id: go
      shell: bash
      run: command -v go || echo missing=true >>"$GITHUB_OUTPUT"
    - if: steps.go.outputs.missing
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/run"
      # Inputs pass through the environment, so that no shell reads them as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_EFFORT: ${{ inputs.effort }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_GO_VERSION: ${{ inputs.go-version }}
