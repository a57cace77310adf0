package lru_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lru"
)

// A testCache is a cache that remembers which values it has dropped.
type testCache struct {
	*lru.Cache[int, string]
	dropped []string
}

func newTestCache(capacity int64) *testCache {
	c := &testCache{}
	c.Cache = lru.New[int](capacity, func(value string) {
		c.dropped = append(c.dropped, value)
	})
	return c
}

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	cache := newTestCache(10)
	cache.Add(1, "one", 4)
	cache.Add(2, "two", 4)
	value, found := cache.Get(1)
	require.True(t, found, "a value that fits must stay")
	require.Equal(t, "one", value, "Get must return what was added")

	cache.Add(3, "three", 4)
	require.Equal(t, []string{"two"}, cache.dropped, "a Get counts as a use, so the other value must go")
	_, found = cache.Get(2)
	require.False(t, found, "a value that was dropped must be gone")

	cache.Add(4, "costly", 10)
	require.Equal(t, []string{"two", "one", "three"}, cache.dropped, "values must go, oldest first, until the new one fits")
}

func TestEveryValueIsDroppedExactlyOnce(t *testing.T) {
	cache := newTestCache(2)
	cache.Add(1, "replaced", 1)
	cache.Add(1, "removed", 1)
	cache.Add(2, "cleared", 1)
	cache.Remove(1)
	cache.Remove(1)
	cache.Clear()
	require.Equal(t, []string{"replaced", "removed", "cleared"}, cache.dropped, "onDrop must see each value once, however it leaves")
}
