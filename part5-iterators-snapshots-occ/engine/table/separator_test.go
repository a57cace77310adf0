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

func TestASeparatorFollowsItsRuleForAllShortKeys(t *testing.T) {
	var users []string
	var grow func(user string)
	grow = func(user string) {
		users = append(users, user)
		if len(user) < 4 {
			grow(user + "\x00")
			grow(user + "\xff")
		}
	}
	grow("\x00")
	grow("\x01")
	grow("\xff")

	for i, lastUser := range users {
		for _, nextUser := range users[i:] {
			last := keys.New([]byte(lastUser), 9, record.Delete)
			next := keys.New([]byte(nextUser), 8, record.Put)
			want := keys.New([]byte(lastUser), 9, record.Delete)
			for length := min(len(lastUser), len(nextUser)) - 1; length > 0; length-- {
				if lastUser[:length] != nextUser[:length] {
					want = keys.At([]byte(nextUser[:length]), keys.Latest)
				}
			}
			require.Equal(t, want, separator(last, next), "the separator of %q@9 and %q@8", lastUser, nextUser)
			require.Equal(t, lastUser+nextUser, string(last.User)+string(next.User), "separator must not change its arguments")
		}
	}
}
