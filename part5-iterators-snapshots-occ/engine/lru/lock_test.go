package lru

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/mutextest"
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
		isWaiting, done := mutextest.Start(c.call)
		cache.mu.Unlock()
		require.True(t, isWaiting, "%s must wait while somebody else holds mu", c.name)

		<-done
		require.True(t, cache.mu.TryLock(), "%s must release mu", c.name)
		cache.mu.Unlock()
	}
}
