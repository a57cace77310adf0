package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestASnapshotOutlivesFiftyThousandWrites(t *testing.T) {
	r := newRig(t, engine.Options{MemtableSize: 256 << 10, NoSync: true})
	r.write("a=1")
	snap := r.GetSnapshot()
	r.write("a=2 -a")
	for i := range 50_000 {
		r.must(r.Put(key(i*7919%50_000), nil))
	}
	s := r.Stats()
	require.Greater(t, s.Flushes, int64(10))
	require.Positive(t, s.Compactions)
	require.Equal(t, engine.Pinned{Snapshots: 1, SnapshotAge: 50_002}, s.Pinned)
	require.Equal(t, "1", read(t, snap, "a"))
	require.Equal(t, "-", r.read("a"))
}

func TestTheBottomLevelKeepsWhatASnapshotReads(t *testing.T) {
	r := newRig(t, manual)
	r.write("k=1")
	first := r.GetSnapshot()
	twin := r.GetSnapshot()
	r.write("-k")
	first.Release()
	first.Release()
	r.must(r.Compact())
	require.Equal(t, "1", read(t, twin, "k"))
	_, err := first.Get([]byte("k"))
	require.ErrorIs(t, err, engine.ErrClosed)

	twin.Release()
	r.must(r.Compact())
	require.Empty(t, r.files(".sst"))
}

func TestOneKeysVersionsAreNeverSplitOverTwoTables(t *testing.T) {
	r := newRig(t, engine.Options{ManualWork: true, TableSize: 32})
	var snapshots []*engine.Snapshot
	for i := range 20 {
		r.write(fmt.Sprintf("a=%d k=%[1]d z=%[1]d", i))
		snapshots = append(snapshots, r.GetSnapshot())
	}
	r.must(r.Flush())
	r.must(r.CompactLevel(0))
	require.Equal(t, 3, r.tables())
	for r.Stats().Levels[1].Tables > 0 {
		r.must(r.CompactLevel(1))
		require.Equal(t, "19 19 19", r.read("a k z"))
	}
	for i, snap := range snapshots {
		require.Equal(t, fmt.Sprint(i), read(t, snap, "k"))
	}
}
