package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestEndsWithNamesTheUserKeyOfTheLastEntry(t *testing.T) {
	file, err := simdisk.New().Create("table")
	require.NoError(t, err)
	w := table.NewWriter(file, 1)
	require.False(t, w.EndsWith(numberedKey(0)), "an empty table ends with no key")

	// One entry leaves its block open, one fills it, and one is a large entry.
	for i, entry := range entriesOfSizes(10, 5000, 100_000, 10) {
		w.Add(entry.Key, entry.Value)
		clear(entry.Key.User) // The caller may reuse its slice.

		require.True(t, w.EndsWith(numberedKey(i)), "EndsWith the key just added, whose value has %d bytes", len(entry.Value))
		require.False(t, w.EndsWith(numberedKey(i-1)), "EndsWith the key before")
		require.False(t, w.EndsWith([]byte("key")), "EndsWith a prefix of the key")
		require.False(t, w.EndsWith(append(numberedKey(i), 0)), "EndsWith a longer key")
	}
}
