#!/usr/bin/env bash
# Gradescope runs this once, as root on Ubuntu 22.04 or 24.04, to build an image.
set -euo pipefail

{{template "common" .}}
# Ubuntu's Go is too old for the course. But it can fetch a newer one, which it checks
# against Go's checksum database.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates golang-1.22-go
goroot=$(GOTOOLCHAIN={{.Toolchain}} /usr/lib/go-1.22/bin/go env GOROOT)
ln -sfn "$goroot" /opt/terrace/go

go mod download
go build -o /opt/terrace/bin/course ./shared/course
version=$(course version)
if [ "$version" != {{.Version}} ]; then
  echo "The course here has version $version, and not {{.Version}}. Write the autograder again." >&2
  exit 1
fi

# Grading the starters proves that this image can grade, and compiles all that the tests
# import. Their marks do not matter.
echo "Grading the starters as a trial. Any notes below are about those."
starters=$(mktemp -d)
{{- with .LastStep}}
course build "$starters/steps" {{.}} >/dev/null
{{- end}}
{{- range .Exercises}}
course start {{.}} "$starters/exercises" >/dev/null
{{- end}}
results=$(course grade --json "${rules[@]}" "$starters") || [ -n "$results" ]
rm -r "$starters"

# Go empties its cache of the files that are five days old, and the image has to last a term.
find "$GOCACHE" -type f -exec touch -d "10 years" {} +
echo "The autograder is ready."
