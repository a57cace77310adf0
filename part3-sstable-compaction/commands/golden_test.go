package commands

import (
	"testing"

	"go.uber.org/goleak"

	"example.com/terrace/shared/testkit/shelltest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// To rewrite the transcripts: go test ./commands -update
func TestScriptsPrintTheirGoldenTranscripts(t *testing.T) {
	shelltest.Golden(t, Part, Open)
}
