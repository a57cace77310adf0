package compaction_test

import (
	"fmt"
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

func TestReadersGetL0FirstAndThenTheFirstTableThatScansHavePaidFor(t *testing.T) {
	const paid = 1 << 30
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("a", "b")}
	v.Levels[1] = version.Level{tableOf("c", "d"), tableOf("e", "f"), tableOf("g", "h")}
	v.Levels[len(v.Levels)-1] = version.Level{tableOf("x", "z")}
	number := uint64(0)
	for _, meta := range v.All() {
		number++
		meta.Number = number
		meta.Garbage = int64(number)
	}
	v.Levels[1][0].Garbage = 0
	bottom := fmt.Sprintf("L%d x-z", len(v.Levels)-1)

	cases := []struct {
		name     string
		l0Cost   int64
		scanCost map[uint64]int64
		inputs   string
		reason   compaction.Reason
	}{
		{"both L0 and a table are paid for", paid, map[uint64]int64{3: 2 * paid}, "L0 a-b", compaction.SlowReads},
		{"L0 is not paid for", 1, map[uint64]int64{3: paid}, "L1 e-f", compaction.SlowScans},
		{"a later table has lost more", 0, map[uint64]int64{3: paid, 4: 2 * paid, 5: 3 * paid}, "L1 e-f", compaction.SlowScans},
		{"an earlier table has no garbage", 0, map[uint64]int64{2: paid, 4: paid}, "L1 g-h", compaction.SlowScans},
		{"an earlier table is not paid for", 0, map[uint64]int64{3: 1, 4: paid}, "L1 g-h", compaction.SlowScans},
		{"the table is in L0", 0, map[uint64]int64{1: paid}, "L0 a-b", compaction.SlowScans},
		{"the table is in the last level", 0, map[uint64]int64{5: paid}, bottom, compaction.SlowScans},
	}
	for _, c := range cases {
		job := policy.Next(v, compaction.ReaderStats{L0Cost: c.l0Cost, ScanCost: c.scanCost})
		require.NotNil(t, job, "a job must be due when %s", c.name)
		require.Equal(t, c.inputs, describe(&job.Inputs), "the inputs when %s", c.name)
		require.Equal(t, c.reason, job.Reason, "the reason when %s", c.name)
		require.False(t, job.Move && job.Reason == compaction.SlowScans, "a move would drop no dead entry, when %s", c.name)
	}

	const nearly = 1 << 20
	readers := compaction.ReaderStats{L0Cost: nearly, ScanCost: map[uint64]int64{1: nearly, 3: nearly, 4: nearly}}
	require.Nil(t, policy.Next(v, readers), "no total has paid for its job, and different totals do not add up")
}

func TestAFullLevelIsMoreUrgentThanSlowScans(t *testing.T) {
	v := tableThatSlowsScans()
	v.Levels[0] = overlappingTables(8)

	job := policy.Next(v, compaction.ReaderStats{ScanCost: map[uint64]int64{7: 1 << 30}})

	require.NotNil(t, job, "L0 is full")
	require.Equal(t, compaction.LevelFull, job.Reason)
}
