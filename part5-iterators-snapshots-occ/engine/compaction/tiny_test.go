package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestFourTinyNeighboursAreMergedWhereTheyAre(t *testing.T) {
	tables := separateTables(8)
	for _, meta := range tables {
		meta.Size = 1
	}
	v := &version.Version{}
	v.Levels[2] = tables

	// This leaves three tiny tables on the left, and four on the right.
	tables[3].Size = tableSize / 2
	job := nextJob(t, v)
	require.Equal(t, tables[4:], job.Inputs.Levels[2], "the job must take just the four tiny neighbours")
	require.Equal(t, 2, job.Output, "tiny tables must stay in their level")

	tables[7].Size = tableSize / 2
	require.Nil(t, policy.Next(v, noReaders), "three tiny neighbours are too few for a job")
}
