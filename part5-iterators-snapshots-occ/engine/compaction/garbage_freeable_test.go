package compaction

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
)

func TestFreeableGarbageLeavesOutEachRangeThatHasASnapshotJustOnce(t *testing.T) {
	// The table keeps something for every range within 0 to 4. Each size is another power of two.
	meta := &table.Meta{Garbage: 1 << 40, KeptFor: map[table.SnapshotRange]int64{}}
	for last := range keys.Seq(5) {
		for first := range last + 1 {
			meta.KeptFor[table.SnapshotRange{First: first, Last: last}] = 1 << (5*last + first)
		}
	}
	keptFor := maps.Clone(meta.KeptFor)

	for subset := range 1 << 6 {
		var readers ReaderStats
		for seq := range keys.Seq(6) {
			if subset&(1<<seq) != 0 {
				readers.Snapshots = append(readers.Snapshots, seq)
			}
		}
		want := int64(1 << 40)
		for seqs, size := range keptFor {
			isHeld := slices.ContainsFunc(readers.Snapshots, func(seq keys.Seq) bool { return seqs.First <= seq && seq <= seqs.Last })
			require.Equal(t, isHeld, readers.hasSnapshotIn(seqs), "whether any of the snapshots %v is in %+v", readers.Snapshots, seqs)
			if isHeld {
				want -= size
			}
		}
		require.Equal(t, want, readers.freeableGarbage(meta), "the freeable garbage with snapshots at %v", readers.Snapshots)
		require.Equal(t, keptFor, meta.KeptFor, "a Meta is shared, so freeableGarbage must not change it")
	}
}
