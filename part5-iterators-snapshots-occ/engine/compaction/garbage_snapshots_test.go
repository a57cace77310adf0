package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestGarbageThatASnapshotNeedsIsNotDue(t *testing.T) {
	kept := tableOf("a", "f")
	kept.Garbage = 100
	kept.KeptFor = map[table.SnapshotRange]int64{{First: 4, Last: 8}: 100}
	v := &version.Version{}
	v.Levels[1] = version.Level{kept}

	for _, snapshot := range []keys.Seq{4, 6, 8} {
		readers := compaction.ReaderStats{Snapshots: []keys.Seq{snapshot}}
		require.Nil(t, policy.Next(v, readers), "while the snapshot at %d is held, a job would free nothing", snapshot)
	}
	readers := compaction.ReaderStats{Snapshots: []keys.Seq{3, 9}}
	require.NotNil(t, policy.Next(v, readers), "snapshots outside that range must not hold the job up")
}
