package lru

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type letterEntry = entry[string, int]

// listOf adds an entry for each letter, and returns the list and the entries.
func listOf(letters string) (*list[string, int], []*letterEntry) {
	l := &list[string, int]{}
	var entries []*letterEntry
	for _, letter := range letters {
		e := &letterEntry{key: string(letter)}
		l.addAsNewest(e)
		entries = append(entries, e)
	}
	return l, entries
}

// requireOrder follows the links in both directions. want has the oldest entry first.
func requireOrder(t *testing.T, l *list[string, int], want, when string) {
	t.Helper()
	const limit = 10 // Wrong links may go round in a circle.
	forward := ""
	for e := l.oldest; e != nil && len(forward) < limit; e = e.newer {
		forward += e.key
	}
	require.Equal(t, want, forward, "%s: the entries found by starting at oldest and following newer", when)

	backward := ""
	for e := l.newest; e != nil && len(backward) < limit; e = e.older {
		backward = e.key + backward
	}
	require.Equal(t, want, backward, "%s: the entries found by starting at newest and following older", when)
}

func TestAListKeepsItsEntriesInTheOrderOfAdding(t *testing.T) {
	for _, letters := range []string{"a", "ab", "abc"} {
		l, _ := listOf(letters)
		requireOrder(t, l, letters, "after adding "+letters)
	}
}

func TestAnyEntryCanLeaveAListAndComeBackAsTheNewest(t *testing.T) {
	for _, letters := range []string{"a", "ab", "abc"} {
		for i := range letters {
			l, entries := listOf(letters)
			e := entries[i]
			others := string(slices.Delete([]byte(letters), i, i+1))

			l.remove(e)
			requireOrder(t, l, others, "after removing "+e.key+" from "+letters)
			l.addAsNewest(e)
			requireOrder(t, l, others+e.key, "after adding "+e.key+" to "+others+" again")
		}
	}
}
