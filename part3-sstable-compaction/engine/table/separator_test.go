package table

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestASeparatorLiesBetweenItsNeighbours(t *testing.T) {
	examples := []struct {
		last string
		next string
		want string
	}{
		{last: "carrot cake", next: "cucumber salad", want: "cu"},
		{last: "apple", next: "melon", want: "m"},
		{last: "car", next: "cut", want: "cu"},

		// In these cases the cut key would not be shorter than both.
		{last: "ca", next: "cucumber", want: "ca"},
		{last: "key10", next: "key12", want: "key10"},
		{last: "carrot", next: "carrots", want: "carrot"},
		{last: "carrot", next: "cu", want: "carrot"},
		{last: "carrot", next: "carrot", want: "carrot"},
	}
	for _, example := range examples {
		last := keys.New([]byte(example.last), 9, record.Put)
		next := keys.New([]byte(example.next), 8, record.Put)

		got := separator(last, next)
		require.Equal(t, example.want, string(got.User), "the separator of %q and %q", example.last, example.next)
		require.LessOrEqual(t, keys.Compare(last, got), 0, "the separator must be at or after %q", example.last)
		require.Negative(t, keys.Compare(got, next), "the separator must be before %q", example.next)
	}
}

func TestACutSeparatorHasTheHighestTrailerAndAnUncutOneKeepsItsOwn(t *testing.T) {
	last := keys.New([]byte("carrot"), 9, record.Delete)

	cut := separator(last, keys.New([]byte("cucumber"), 8, record.Put))
	require.Equal(t, keys.At([]byte("cu"), keys.Latest), cut, "the separator of carrot@9 and cucumber@8")

	uncut := separator(last, keys.New([]byte("carrot"), 8, record.Put))
	require.Equal(t, last, uncut, "the separator of carrot@9 and carrot@8")
}
