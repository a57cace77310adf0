package anomalies

import (
	"testing"

	"example.com/terrace/part3-sstable-compaction/commands"
	"example.com/terrace/shared/testkit/shelltest"
)

// The tests are the files in scripts/. To run one of them:
//
//	go test ./anomalies -run Anomaly/NAME
func TestEachAnomalyHappensOnItsExhibitAndIsPrevented(t *testing.T) {
	shelltest.Anomalies(t, commands.Part, All)
}
