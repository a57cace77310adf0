# On GitHub, this runs "go tool course check" after each push. It fails until the step
# that you are at is done. Edit it or delete it as you like.
name: Test

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go tool course check
