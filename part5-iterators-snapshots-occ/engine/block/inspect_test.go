package block_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
)

// Inspect relies on Iterator.entries, Iterator.restarts and Iterator.restartOffset.
func TestInspectShowsWhereEachEntryAndRestartIs(t *testing.T) {
	entries := numberedEntries(40)
	var b block.Builder
	var offsets []int64
	for _, entry := range entries {
		offsets = append(offsets, int64(b.Size()))
		b.Add(entry.Key, entry.Value)
	}

	stored, err := block.Inspect(b.Finish())
	require.NoError(t, err)
	require.Len(t, stored, len(entries), "Inspect must list every entry")
	for i, got := range stored {
		require.Equal(t, entries[i], got.Entry, "entry %d", i)
		require.Equal(t, offsets[i], got.Offset, "the offset of entry %d, which Inspect finds in Iterator.entries", i)
		require.Equal(t, i%16 == 0, got.Restart, "whether entry %d is a restart, by Iterator.restarts and Iterator.restartOffset", i)
	}
}
