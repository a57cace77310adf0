package iterator_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func TestATieGoesToTheNewerSource(t *testing.T) {
	newest := putValue("b", 1, "newest")
	older := putValue("b", 1, "older")
	oldest := putValue("b", 1, "oldest")

	// The second child starts at the top of the heap, and must still lose the tie.
	it := merge(over(newest), over(put("a", 1), older), over(oldest))

	want := []keys.Entry{put("a", 1), newest, older, oldest}
	require.Equal(t, want, readAll(t, it), "equal keys must come in the order of their children")
}
