package engine

import "example.com/terrace/part4-transactions-2pl/engine/lock"

// Locks returns who holds which lock, and who waits for whom.
func (db *DB) Locks() (lock.State, error) {
	if err := db.status.checkOpen(); err != nil {
		return lock.State{}, err
	}
	return db.locks.Inspect(), nil
}
