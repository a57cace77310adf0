package version

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

func TestApplyAllOfNoEditsIsAnEmptyVersion(t *testing.T) {
	v := applyAll(nil)
	require.NotNil(t, v, "the Version that no edits lead to")
	require.Equal(t, describeEdit(Edit{}), describeVersion(v), "the Version that no edits lead to")
}

func describeVersion(v *Version) string {
	return describeEdit(Edit{Added: v.Levels, LastSeq: v.LastSeq, Log: v.Log})
}

func TestApplyAllGivesWhatApplyInALoopGives(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	want := &Version{}
	var edits []Edit
	var history []string
	for range 60 {
		// A few numbers come and go, so tables move, return, and are removed before they exist.
		edit := Edit{LastSeq: keys.Seq(random.IntN(2) * random.IntN(99)), Log: random.Uint64N(2) * random.Uint64N(99)}
		for _, number := range random.Perm(8)[:random.IntN(4)] {
			edit.Removed = append(edit.Removed, uint64(number))
			if random.IntN(3) > 0 {
				key := []byte{byte('h' - number)}
				meta := &table.Meta{Number: uint64(number), Size: int64(len(edits)), Smallest: key, Largest: key, LargeEntries: random.Uint64N(5) / 4}
				level := random.IntN(4) * 2
				edit.Added[level] = append(edit.Added[level], meta)
			}
		}
		edits = append(edits, edit)
		history = append(history, describeEdit(edit))
		want = want.Apply(edit)

		got := applyAll(edits)
		require.Equal(t, describeVersion(want), describeVersion(got), "the Version after %d edits, of which the last is %s", len(edits), describeEdit(edit))
		require.Equal(t, want.HasLargeEntries, got.HasLargeEntries, "HasLargeEntries of %s", describeVersion(want))
	}
	for i, edit := range edits {
		require.Equal(t, history[i], describeEdit(edit), "applyAll must not change edit %d", i)
	}
}
