package iterator_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Find returns the first segment whose last user key is not before the target's.
func (s segments) Find(target keys.Internal) int {
	for i, candidate := range s {
		last := candidate.entries[len(candidate.entries)-1]
		if bytes.Compare(last.Key.User, target.User) >= 0 {
			return i
		}
	}
	return len(s)
}

func TestSeekGoesForwardAndBack(t *testing.T) {
	chain := iterator.Chain(segments{
		segmentOf(put("a", 5), put("b", 6)),
		segmentOf(put("e", 4)),
	})
	it := merge(over(put("b", 9), put("d", 8)), chain)

	seeks := []struct {
		user    string
		readSeq keys.Seq
		want    []keys.Entry
	}{
		{"c", 9, []keys.Entry{put("d", 8), put("e", 4)}},
		{"b", 7, []keys.Entry{put("b", 6), put("d", 8), put("e", 4)}},
		{"b", 5, []keys.Entry{put("d", 8), put("e", 4)}}, // The chain has to go on to its next segment.
		{"f", 9, nil},
		{"a", 9, []keys.Entry{put("a", 5), put("b", 9), put("b", 6), put("d", 8), put("e", 4)}},
	}
	for _, seek := range seeks {
		it.Seek(keys.At([]byte(seek.user), seek.readSeq))
		require.Equal(t, seek.want, readRest(t, it), "the entries at or after %s@%d", seek.user, seek.readSeq)
	}
}
