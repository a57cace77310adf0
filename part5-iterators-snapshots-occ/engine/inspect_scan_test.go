package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func ignoreDecision(engine.Decision) {}

func TestExplainScanNeverMakesWorkDue(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, value := range []string{"old", "newer", "newest"} {
		for i := range 10 {
			db.put(numberedKey(i), value)
		}
		db.flush()
	}

	// This many real scans would have lost more time on L0 than its compaction takes.
	const scans = 1500
	before := db.Stats()
	for range scans {
		require.NoError(t, db.ExplainScan(nil, nil, ignoreDecision))
	}
	require.Equal(t, before, db.Stats())
	worked, err := db.Step()
	require.NoError(t, err)
	require.False(t, worked, "looking must not set off a compaction")

	for range scans {
		scan(t, db, "", "")
	}
	worked, err = db.Step()
	require.NoError(t, err)
	require.True(t, worked, "real scans must add the cost of L0, and so make its compaction due")
}
