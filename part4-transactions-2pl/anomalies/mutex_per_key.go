package anomalies

import (
	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/shared/lab/demo"
)

var mutexPerKey = protocol{"mutex-per-key", "a mutex for each key that is written, and nobody to watch the waiting", func(b bench) func() commands.Txn {
	mutexes := map[string]*demo.Mutex{}
	mutexOf := func(key string) *demo.Mutex {
		if mutexes[key] == nil {
			mutexes[key] = &demo.Mutex{Env: b.env, Name: "the mutex of " + key}
		}
		return mutexes[key]
	}
	return func() commands.Txn { return &blind{newBuffered(b.DB), mutexOf, map[*demo.Mutex]bool{}} }
}}

// blind waits for a key however long it takes.
type blind struct {
	commands.Txn
	mutexOf func(key string) *demo.Mutex
	held    map[*demo.Mutex]bool
}

func (t *blind) Put(key, value []byte) error {
	if mu := t.mutexOf(string(key)); !t.held[mu] {
		mu.Lock()
		t.held[mu] = true
	}
	return t.Txn.Put(key, value)
}

func (t *blind) Commit() error {
	defer t.Rollback()
	return t.Txn.Commit()
}

func (t *blind) Rollback() {
	for mu := range t.held {
		mu.Unlock()
	}
}
