package table

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestASeparatorLiesBetweenItsNeighbours(t *testing.T) {
	examples := []struct {
		last string
		next string
		want string
	}{
		{last: "carrot cake", next: "cucumber salad", want: "cu"},

		// In these cases no shorter key lies between the two.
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
