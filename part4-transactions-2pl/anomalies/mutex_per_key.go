package anomalies

import (
	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

var mutexPerKey = protocol{
	name:    "mutex-per-key",
	summary: "a mutex for each key that is written, and nobody to watch the waiting",
	setUp: func(h host) beginFunc {
		table := mutexTable{env: h.env, byKey: map[string]*demo.Mutex{}}
		return func() commands.Txn {
			return &mutexTxn{buffered: newBuffered(h.DB), table: table, held: map[*demo.Mutex]bool{}}
		}
	},
}

type mutexTable struct {
	env   shell.Env
	byKey map[string]*demo.Mutex
}

func (m mutexTable) mutexOf(key string) *demo.Mutex {
	if m.byKey[key] == nil {
		m.byKey[key] = &demo.Mutex{Env: m.env, Name: "the mutex of " + key}
	}
	return m.byKey[key]
}

// A mutexTxn waits for a key however long it takes. Nothing detects a deadlock.
type mutexTxn struct {
	*buffered
	table mutexTable
	held  map[*demo.Mutex]bool
}

func (t *mutexTxn) Put(key, value []byte) error {
	mutex := t.table.mutexOf(string(key))
	if !t.held[mutex] {
		mutex.Lock()
		t.held[mutex] = true
	}
	return t.buffered.Put(key, value)
}

func (t *mutexTxn) Commit() error {
	defer t.unlockAll()
	return t.buffered.Commit()
}

func (t *mutexTxn) Rollback() {
	t.unlockAll()
}

func (t *mutexTxn) unlockAll() {
	for mutex := range t.held {
		mutex.Unlock()
	}
}
