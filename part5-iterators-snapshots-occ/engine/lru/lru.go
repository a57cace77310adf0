// Package lru is a cache that, when it is full, drops the value that was least
// recently used (LRU).
//
// A map finds an entry by its key. A doubly linked list keeps the entries in the
// order of their last use.
package lru

import "sync"

// Cache holds values up to a total cost. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	capacity int64
	onDrop   func(V)

	mu      sync.Mutex
	used    int64 // the total cost of the entries
	entries map[K]*entry[K, V]
	order   list[K, V]
}

// New returns an empty cache. If onDrop is not nil, the cache calls it with each
// value that it drops. onDrop must not use the cache.
func New[K comparable, V any](capacity int64, onDrop func(V)) *Cache[K, V] {
	return &Cache[K, V]{capacity: capacity, onDrop: onDrop, entries: map[K]*entry[K, V]{}}
}

// Get returns the value for key, and counts that as a use.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, found := c.entries[key]
	if !found {
		return value, false
	}
	c.order.remove(e)
	c.order.addAsNewest(e)
	return e.value, true
}

// Has reports whether key has a value. That does not count as a use.
func (c *Cache[K, V]) Has(key K) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, found := c.entries[key]
	return found
}

// Add puts a value in as the newest, after dropping any value that key had. It then
// drops the oldest values until the rest fit.
func (c *Cache[K, V]) Add(key K, value V, cost int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, found := c.entries[key]; found {
		c.drop(old)
	}
	e := &entry[K, V]{key: key, value: value, cost: cost}
	c.entries[key] = e
	c.order.addAsNewest(e)
	c.used += cost

	for c.used > c.capacity {
		c.drop(c.order.oldest)
	}
}

// Remove drops the value for key, if there is one.
func (c *Cache[K, V]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, found := c.entries[key]; found {
		c.drop(e)
	}
}

// Clear drops every value, oldest first.
func (c *Cache[K, V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.order.oldest != nil {
		c.drop(c.order.oldest)
	}
}

// drop takes an entry out of the cache, and tells onDrop. The caller holds mu.
func (c *Cache[K, V]) drop(e *entry[K, V]) {
	delete(c.entries, e.key)
	c.order.remove(e)
	c.used -= e.cost
	if c.onDrop != nil {
		c.onDrop(e.value)
	}
}
