// Package lru is a cache that, when full, drops what was least recently used.
package lru

import "sync"

// Cache holds values up to a total cost. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	room    int64
	entries map[K]*entry[K, V]
	ring    entry[K, V] // ring.older is the newest entry, and ring.newer the oldest
	dropped func(V)
}

type entry[K comparable, V any] struct {
	key          K
	value        V
	cost         int64
	older, newer *entry[K, V]
}

// New returns an empty cache. If dropped is not nil, it is told of each value
// that leaves the cache; it must not use the cache.
func New[K comparable, V any](capacity int64, dropped func(V)) *Cache[K, V] {
	c := &Cache[K, V]{room: capacity, entries: map[K]*entry[K, V]{}, dropped: dropped}
	c.ring.older = &c.ring
	c.ring.newer = &c.ring
	return c
}

// Get returns the value for key, and counts that as a use.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil {
		return value, false
	}
	e.unlink()
	c.linkAsNewest(e)
	return e.value, true
}

// Add puts a value in, and then drops the oldest until the rest fits.
func (c *Cache[K, V]) Add(key K, value V, cost int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop(c.entries[key])
	e := &entry[K, V]{key: key, value: value, cost: cost}
	c.entries[key] = e
	c.linkAsNewest(e)
	for c.room -= cost; c.room < 0; {
		c.drop(c.ring.newer)
	}
}

// Remove drops the value for key, if there is one.
func (c *Cache[K, V]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop(c.entries[key])
}

// Clear drops every value.
func (c *Cache[K, V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.entries) > 0 {
		c.drop(c.ring.newer)
	}
}

func (c *Cache[K, V]) drop(e *entry[K, V]) {
	if e == nil {
		return
	}
	e.unlink()
	delete(c.entries, e.key)
	c.room += e.cost
	if c.dropped != nil {
		c.dropped(e.value)
	}
}

func (c *Cache[K, V]) linkAsNewest(e *entry[K, V]) {
	e.older = c.ring.older
	e.newer = &c.ring
	e.older.newer = e
	e.newer.older = e
}

func (e *entry[K, V]) unlink() {
	e.older.newer = e.newer
	e.newer.older = e.older
}
