package commands

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/crashlab"
)

func TestDroppingTheSyncOfTablesOrOfTheManifestIsCaught(t *testing.T) {
	requireCaught(t, "table-sync")
	requireCaught(t, "manifest-sync")
}

func TestTheCrashWorkloadReachesAllTheWork(t *testing.T) {
	counts, err := crashlab.Run(Crashes, crashlab.Options{Sweeps: []crashlab.Sweep{}, Stride: 1000})
	require.NoError(t, err)
	for _, work := range []string{
		"Open: create .sst", "Rotate: create .wal.tmp", "Flush: remove .wal", "Step: create .sst",
		"Compact: remove .sst", "a compaction of L: create .sst", ": rename MANIFEST.tmp",
	} {
		require.Positive(t, counts.Reached(work), work)
	}

	rewrites := counts.Reached(": rename MANIFEST.tmp")
	rewritesByOpen := counts.Reached("Open: rename MANIFEST.tmp")
	require.Greater(t, rewrites, rewritesByOpen, "the manifest must be rewritten while the DB is open")
}
