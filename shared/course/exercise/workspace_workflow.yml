# On GitHub, this runs the tests that each EXERCISE.md names, after each push. It fails
# until every bug hunt is solved. Extensions are optional, and do not make it fail.
# Edit it or delete it as you like.
name: Test

on: push

permissions:
  contents: read

jobs:
  exercises:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Test each exercise
        env:
          GOFLAGS: -timeout=1m
        run: |
          status=0
          for handout in ex*/EXERCISE.md; do
            folder=$(dirname "$handout")
            commands=$(sed -n '/^To test, in this folder:/,$p' "$handout" | grep '^go test ')
            if (cd "$folder" && bash -e -c "$commands"); then
              result="solved"
            elif grep -q '^# [^ ]* Extend: ' "$handout"; then
              result="not solved, and optional"
            else
              result="not solved"
              status=1
            fi
            echo "- $folder: $result" | tee -a "$GITHUB_STEP_SUMMARY"
          done
          exit "$status"
