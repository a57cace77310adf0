package memtable

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/part2-memtable/engine/record"
)

func TestANewNodeHasOneEmptyLinkForEachLevel(t *testing.T) {
	for _, height := range []int{1, 3, maxHeight} {
		n := newNode(putKey("a", 1), nil, height)
		require.Equal(t, height, len(n.next), "the number of links of a node of height %d", height)
		for level := range n.next {
			require.Nil(t, n.next[level].Load(), "a new node's link on level %d", level)
		}
	}
}

func TestANewNodeHasItsOwnCopyOfTheEntry(t *testing.T) {
	key := keys.New([]byte("apple"), 7, record.Put)
	value := []byte("red")
	n := newNode(key, value, 1)
	clear(key.User)
	clear(value)

	require.Equal(t, "apple", string(n.Key.User), "the node's key, after the caller has cleared its slice")
	require.Equal(t, "red", string(n.Value), "the node's value, after the caller has cleared its slice")
	require.Equal(t, key.Trailer, n.Key.Trailer, "the node's trailer")
}

func TestANewNodeCopiesEntriesOfEverySizeAndKind(t *testing.T) {
	sizes := []int{0, 1, 5000, 1 << 20}
	for _, kind := range []record.Kind{record.Put, record.Delete} {
		for _, keySize := range sizes[:3] {
			for _, valueSize := range sizes {
				key := keys.New(bytes.Repeat([]byte("k"), keySize), 1<<56-1, kind)
				value := bytes.Repeat([]byte("v"), valueSize)
				n := newNode(key, value, 2)
				clear(key.User)
				clear(value)

				story := fmt.Sprintf("a node of kind %d, with a key of %d bytes and a value of %d, after the caller has cleared them", kind, keySize, valueSize)
				require.True(t, bytes.Equal(bytes.Repeat([]byte("k"), keySize), n.Key.User), "the key of %s", story)
				require.True(t, bytes.Equal(bytes.Repeat([]byte("v"), valueSize), n.Value), "the value of %s", story)
				require.Equal(t, key.Trailer, n.Key.Trailer, "the trailer of %s", story)
			}
		}
	}
}

func TestAQuarterOfTheHeightsReachEachFurtherLevel(t *testing.T) {
	const draws = 100_000
	m := New()
	var reaching [maxHeight]int
	for range draws {
		height := m.randomHeight()
		if height < 1 || height > maxHeight {
			t.Fatalf("randomHeight must return 1 to %d, but has returned %d", maxHeight, height)
		}
		for level := range height {
			reaching[level]++
		}
	}

	want := float64(draws)
	for level := range maxHeight {
		// Chance misses by seven standard deviations less than once in a billion times.
		// Where only a few are expected, that takes some more room.
		margin := 7*math.Sqrt(want) + 8
		require.InDelta(t, want, reaching[level], margin, "of %d heights, about %.0f must be above %d", draws, want, level)
		want /= branching
	}
}

func TestTwoNewMemtablesDrawTheSameHeights(t *testing.T) {
	first := New()
	second := New()
	for draw := range 200 {
		require.Equal(t, first.randomHeight(), second.randomHeight(),
			"two new memtables must draw the same heights from m.random, but differ in draw %d", draw+1)
	}
}

func TestEndlessLuckGivesMaxHeight(t *testing.T) {
	tallest := 0
	for _, random := range stuckRandoms(t) {
		m := New()
		m.random = random
		tallest = max(tallest, m.randomHeight())
	}
	require.Equal(t, maxHeight, tallest, "the height when m.random says 'one level more' every time")
}
