package lru

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/waittest"
)

func TestEveryMethodTakesTheMutexAndReleasesIt(t *testing.T) {
	cache := New[int, string](10, nil)
	calls := []struct {
		name string
		call func()
	}{
		{"Add", func() { cache.Add(1, "one", 1) }},
		{"Get", func() { cache.Get(1) }},
		{"Get of an absent key", func() { cache.Get(2) }},
		{"Has", func() { cache.Has(1) }},
		{"Remove", func() { cache.Remove(1) }},
		{"Remove of an absent key", func() { cache.Remove(2) }},
		{"Clear", cache.Clear},
	}
	for _, c := range calls {
		cache.mu.Lock()
		isWaiting, done := waittest.StartUntilItWaits(c.call)
		cache.mu.Unlock()
		require.True(t, isWaiting, "%s must wait while somebody else holds mu", c.name)

		<-done
		require.True(t, cache.mu.TryLock(), "%s must release mu", c.name)
		cache.mu.Unlock()
	}
}

// contents describes all that a cache holds. The caller holds mu, or is alone.
func contents(c *Cache[int, string]) string {
	text := fmt.Sprintf("%d keys that cost %d:", len(c.entries), c.used)
	for e := c.order.oldest; e != nil && len(text) < 100; e = e.newer {
		text += " " + e.value
	}
	return text
}

func TestEveryMethodDoesAllItsWorkInOneHoldOfTheMutex(t *testing.T) {
	var cache *Cache[int, string]
	var found bool
	calls := []struct {
		name      string
		call      func()
		want      string
		wantFound bool
	}{
		{"Get(1)", func() { _, found = cache.Get(1) }, "2 keys that cost 2: two one", true},
		{"Has(1)", func() { found = cache.Has(1) }, "2 keys that cost 2: one two", true},
		{"Add(1, new, 1)", func() { cache.Add(1, "new", 1) }, "2 keys that cost 2: two new", false},
		{"Add(3, new, 2)", func() { cache.Add(3, "new", 2) }, "1 keys that cost 2: new", false},
		{"Remove(1)", func() { cache.Remove(1) }, "1 keys that cost 1: two", false},
		{"Clear()", func() { cache.Clear() }, "0 keys that cost 0:", false},
	}
	for _, c := range calls {
		full := New[int, string](2, nil)
		full.Add(1, "one", 1)
		full.Add(2, "two", 1)
		drops := 0
		cache = New[int](2, func(string) { drops++ })
		found = false

		// The cache gets its values while the call waits for mu.
		fill := func() {
			cache.entries = full.entries
			cache.order = full.order
			cache.used = full.used
		}
		var atUnlock string
		var dropsAtUnlock int
		waittest.CutIn(&cache.mu, c.call, fill, func() {
			atUnlock = contents(cache)
			dropsAtUnlock = drops
		})
		require.Equal(t, c.want, contents(cache), "the cache after %s, if one and two were added while that waited for mu", c.name)
		require.Equal(t, c.wantFound, found, "%s must look for its key only when it has mu", c.name)
		require.Equal(t, c.want, atUnlock, "the cache when %s first releases mu, by which time it must have done everything", c.name)
		require.Equal(t, drops, dropsAtUnlock, "the calls of onDrop that %s has made when it first releases mu", c.name)
	}
}
