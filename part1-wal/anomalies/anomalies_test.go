package anomalies

import (
	"testing"

	"example.com/terrace/part1-wal/commands"
	"example.com/terrace/shared/testkit/shelltest"
)

// The tests are the files in scripts/. To run one of them:
//
//	go test ./anomalies -run Anomaly/NAME
func TestEachAnomalyHappensOnItsExhibitAndIsPrevented(t *testing.T) {
	shelltest.Anomalies(t, commands.Part, All)
}
