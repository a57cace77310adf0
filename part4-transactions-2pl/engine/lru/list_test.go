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

func TestAListTouchesOnlyTheNeighboursOfAnEntry(t *testing.T) {
	l, entries := listOf("abcdefg")
	// With these links cut, a walk from either end finds nothing.
	entries[0].newer = nil
	entries[6].older = nil

	l.remove(entries[3])
	require.True(t, entries[2].newer == entries[4] && entries[4].older == entries[2], "remove must link c and e, without a search for d")
	l.addAsNewest(entries[3])
	require.True(t, entries[6].newer == entries[3] && entries[3].older == entries[6], "addAsNewest must link g and d, without a walk to the end")
}

// All the other entries lie about their keys and their costs. A call that goes astray has looked at them.
func TestNoCallSearchesTheEntries(t *testing.T) {
	var dropped []int
	cache := New[int](100, func(value int) { dropped = append(dropped, value) })
	for key := range 50 {
		cache.Add(key, key, 1)
	}
	for key, e := range cache.entries {
		if key != 25 {
			e.key = 99
			e.cost = 1000
		}
	}

	_, found := cache.Get(99)
	require.False(t, found, "Get must ask the map, which has no key 99")
	require.False(t, cache.Has(99), "Has must ask the map, which has no key 99")
	cache.Remove(99)
	require.Empty(t, dropped, "Remove must ask the map, which has no key 99")
	cache.Add(99, 99, 1)
	cache.Remove(25)
	require.Equal(t, []int{25}, dropped, "Add must ask the map, and go by the field used without adding up the costs again")
	require.EqualValues(t, 50, cache.used, "the field used, after 51 values of cost 1 were added and one was removed")
}
