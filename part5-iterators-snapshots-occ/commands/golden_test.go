package commands

import (
	"testing"

	"example.com/terrace/shared/shelltest"
)

// To rewrite the transcripts: go test ./commands -update
func TestScriptsPrintTheirGoldenTranscripts(t *testing.T) {
	shelltest.Golden(t, Part, Open)
}
