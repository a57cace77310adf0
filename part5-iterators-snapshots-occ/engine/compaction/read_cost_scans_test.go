package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// tableThatSlowsScans returns a Version whose table number 7 has a little garbage. That is
// too little to be due, and the snapshot at 4 needs it. One table lies below table 7.
func tableThatSlowsScans() *version.Version {
	other := tableOf("a", "b")
	other.Number = 6
	other.Garbage = 1

	slow := tableOf("c", "f")
	slow.Number = 7
	slow.Garbage = 10
	slow.KeptFor = map[table.SnapshotRange]int64{{First: 4, Last: 4}: 10}

	v := &version.Version{}
	v.Levels[1] = version.Level{other, slow}
	v.Levels[2] = version.Level{tableOf("d", "e")}
	return v
}

func TestATableIsPushedDownOnceScansHaveLostAsMuchAsThatCosts(t *testing.T) {
	const jobCost = 1<<20 + 2*tableSize
	v := tableThatSlowsScans()

	readers := compaction.ReaderStats{ScanCost: map[uint64]int64{6: 1, 7: jobCost - 1}}
	require.Nil(t, policy.Next(v, readers), "scans have lost one byte less than the job of two tables costs")

	readers.ScanCost[7] = jobCost
	job := policy.Next(v, readers)
	require.NotNil(t, job, "scans have lost as much as the job costs")
	require.Equal(t, compaction.SlowScans, job.Reason)
	require.Equal(t, v.Levels[1][1:], job.Inputs.Levels[1], "the job must take table 7")
	require.Equal(t, v.Levels[2], job.Inputs.Levels[2], "the job must take the table below it")
}

func TestSlowScansSetOffNoJobThatWouldFreeNothing(t *testing.T) {
	readers := compaction.ReaderStats{ScanCost: map[uint64]int64{7: 1 << 30}, Snapshots: []keys.Seq{4}}
	require.Nil(t, policy.Next(tableThatSlowsScans(), readers), "the snapshot at 4 needs all of table 7's garbage")
}
