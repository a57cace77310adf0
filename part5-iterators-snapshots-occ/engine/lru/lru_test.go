package lru_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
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

func TestAnEmptyCacheHasNothing(t *testing.T) {
	cache := newTestCache(10)
	value, found := cache.Get(1)
	require.False(t, found, "Get of a key that was never added")
	require.Zero(t, value, "the value for a key that was never added")
	require.False(t, cache.Has(1), "Has of a key that was never added")

	cache.Remove(1)
	cache.Clear()
	require.Empty(t, cache.dropped, "there was nothing to drop")
}

func TestValuesThatFillTheCacheExactlyAllStay(t *testing.T) {
	cache := newTestCache(10)
	cache.Add(1, "one", 4)
	cache.Add(2, "two", 6)
	require.Empty(t, cache.dropped, "costs of 4 and 6 fit in a capacity of 10")
	require.True(t, cache.Has(1), "Has of a key that was added")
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

func TestHasDoesNotCountAsAUse(t *testing.T) {
	cache := newTestCache(2)
	cache.Add(1, "one", 1)
	cache.Add(2, "two", 1)
	cache.Has(1)
	cache.Add(3, "three", 1)
	require.Equal(t, []string{"one"}, cache.dropped, "the oldest value must go, although Has has asked about it")
}

func TestAddingAKeyAgainReplacesItsValueAndItsCost(t *testing.T) {
	cache := newTestCache(10)
	cache.Add(1, "old", 6)
	cache.Add(2, "two", 4)
	cache.Add(1, "new", 5)
	require.Equal(t, []string{"old"}, cache.dropped, "the old value's cost of 6 is free again, so 4 and 5 fit in 10")
	value, _ := cache.Get(1)
	require.Equal(t, "new", value, "Get must return what was added last")
}

func TestAValueThatCanNeverFitIsDroppedAfterAllOthers(t *testing.T) {
	cache := newTestCache(10)
	cache.Add(1, "one", 4)
	cache.Add(2, "huge", 11)
	require.Equal(t, []string{"one", "huge"}, cache.dropped, "a cost of 11 does not fit in a capacity of 10")
	require.False(t, cache.Has(2), "the cache must never hold more than its capacity")
}

func TestACacheWorksWithoutOnDrop(t *testing.T) {
	cache := lru.New[int, string](1, nil)
	cache.Add(1, "one", 1)
	cache.Add(2, "two", 1)
	require.False(t, cache.Has(1), "the older value must have made room")
	cache.Add(2, "again", 1)
	cache.Remove(2)
	require.False(t, cache.Has(2), "Remove must drop the value")
	cache.Add(2, "two", 1)
	cache.Clear()
	require.False(t, cache.Has(2), "Clear must drop every value")
	cache.Add(3, "three", 1)
	require.True(t, cache.Has(3), "Clear must free the whole capacity")
}

// A slowCache is the same idea in a plain slice, with the oldest item first.
type slowCache struct {
	items   []slowItem
	dropped []string
}

type slowItem struct {
	key   int
	value string
	cost  int64
}

func (c *slowCache) find(key int) int {
	return slices.IndexFunc(c.items, func(item slowItem) bool { return item.key == key })
}

func (c *slowCache) use(key int) {
	i := c.find(key)
	if i >= 0 {
		item := c.items[i]
		c.items = append(slices.Delete(c.items, i, i+1), item)
	}
}

func (c *slowCache) remove(key int) {
	i := c.find(key)
	if i >= 0 {
		c.dropped = append(c.dropped, c.items[i].value)
		c.items = slices.Delete(c.items, i, i+1)
	}
}

func (c *slowCache) shrinkTo(capacity int64) {
	var used int64
	for _, item := range c.items {
		used += item.cost
	}
	if used > capacity {
		c.remove(c.items[0].key)
		c.shrinkTo(capacity)
	}
}

func TestAnyMixOfCallsDropsWhatAPlainSliceWould(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 80 {
		capacity := []int64{10, 10, 10, 4, 0}[round%5]
		cache := newTestCache(capacity)
		model := &slowCache{}
		var calls []string
		for step := range 30 {
			key := random.IntN(6)
			choice := random.IntN(10)
			switch {
			case choice < 5:
				item := slowItem{key: key, value: fmt.Sprint("v", step), cost: random.Int64N(6)}
				calls = append(calls, fmt.Sprintf("Add(%d, %s, %d)", key, item.value, item.cost))
				cache.Add(key, item.value, item.cost)
				model.remove(key)
				model.items = append(model.items, item)
				model.shrinkTo(capacity)
			case choice < 8:
				calls = append(calls, fmt.Sprintf("Get(%d)", key))
				value, found := cache.Get(key)
				require.Equal(t, model.find(key) >= 0, found, "whether the last of these finds a value: %v", calls)
				if found {
					require.Equal(t, model.items[model.find(key)].value, value, "the value that the last of these finds: %v", calls)
				}
				model.use(key)
			case choice < 9:
				calls = append(calls, fmt.Sprintf("Remove(%d)", key))
				cache.Remove(key)
				model.remove(key)
			default:
				calls = append(calls, "Clear()")
				cache.Clear()
				for len(model.items) > 0 {
					model.remove(model.items[0].key)
				}
			}
			require.Equal(t, model.find(key) >= 0, cache.Has(key), "Has(%d), with a capacity of %d, after %v", key, capacity, calls)
			require.Equal(t, model.dropped, cache.dropped, "the values dropped, with a capacity of %d, after %v", capacity, calls)
		}
	}
}
