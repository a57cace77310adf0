package grading

import "sync"

// costly is what takes so long to work out that all submissions share it.
type costly interface {
	itemSuites | []Outcome | *build
}

// A memo works out the value for each key only once, however many goroutines ask.
// It does not remember an error, since a fault of the machine may pass.
type memo[K comparable, V costly] struct {
	mu      sync.Mutex
	entries map[K]*memoEntry[V]
}

type memoEntry[V costly] struct {
	mu      sync.Mutex
	isKnown bool
	value   V
}

func (m *memo[K, V]) get(key K, workOut func() (V, error)) (V, error) {
	entry := m.entry(key)
	entry.mu.Lock()
	defer entry.mu.Unlock()
	if entry.isKnown {
		return entry.value, nil
	}

	value, err := workOut()
	entry.value = value
	entry.isKnown = err == nil
	return value, err
}

func (m *memo[K, V]) entry(key K) *memoEntry[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]*memoEntry[V]{}
	}
	if m.entries[key] == nil {
		m.entries[key] = &memoEntry[V]{}
	}
	return m.entries[key]
}
