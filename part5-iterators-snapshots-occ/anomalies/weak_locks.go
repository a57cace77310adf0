package anomalies

import (
	"context"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// These exhibits use the engine's lock manager, each with one rule less than
// the engine. They have a lock table of their own, which plain writes never see.
var (
	readUncommitted = protocol{"read-uncommitted", "read uncommitted: writes are locked and go straight to the database",
		rules{inner: newInPlace, noReadLocks: true}.setUp}
	readCommitted = protocol{"read-committed", "read committed: writes are locked and buffered, reads take no lock",
		rules{inner: newBuffered, noReadLocks: true}.setUp}
	earlyUnlock = protocol{"early-unlock", "early unlock: each lock is released right after its use",
		rules{inner: newInPlace, releaseEarly: true}.setUp}
	anyLockWillDo = protocol{"unsafe-upgrade", "a transaction that holds a read lock writes without asking again",
		rules{inner: newBuffered, noUpgrades: true}.setUp}
	keyLocksOnly = protocol{"key-locks", "key locks only: transactions lock the keys they touch, and nobody else locks",
		rules{inner: newBuffered}.setUp}
)

type rules struct {
	inner func(*engine.DB) commands.Txn

	noReadLocks, releaseEarly, noUpgrades bool
}

func (r rules) setUp(b bench) func() commands.Txn {
	table := lock.NewTransactionManager(0, b.OnWait)
	b.onClose(func() { table.Refuse(engine.ErrClosed, lock.Shared, lock.Exclusive) })
	return func() commands.Txn {
		return &locked{rules: r, txn: r.inner(b.DB), table: table, owner: table.NewOwner(lock.Waiting), held: map[string]bool{}}
	}
}

// locked puts locks around another exhibit's transaction.
type locked struct {
	rules
	txn   commands.Txn
	table *lock.TransactionManager
	owner *lock.Owner
	held  map[string]bool
}

func (t *locked) lock(key []byte, mode lock.Mode) error {
	if t.noReadLocks && mode == lock.Shared || t.noUpgrades && t.held[string(key)] {
		return nil
	}
	if err := t.table.Acquire(context.Background(), t.owner, lock.Claim{Key: string(key), Mode: mode}); err != nil {
		t.txn.Rollback()
		return err
	}
	t.held[string(key)] = true
	return nil
}

// with runs use under a lock.
func (t *locked) with(key []byte, mode lock.Mode, use func() error) error {
	if err := t.lock(key, mode); err != nil {
		return err
	}
	if t.releaseEarly {
		defer t.table.ReleaseAllLocks(t.owner)
	}
	return use()
}

func (t *locked) read(key []byte, mode lock.Mode) (value []byte, err error) {
	err = t.with(key, mode, func() error {
		value, err = t.txn.Get(key)
		return err
	})
	return value, err
}

func (t *locked) ID() uint64                              { return t.owner.ID }
func (t *locked) Get(key []byte) ([]byte, error)          { return t.read(key, lock.Shared) }
func (t *locked) GetForUpdate(key []byte) ([]byte, error) { return t.read(key, lock.Exclusive) }

func (t *locked) Put(key, value []byte) error {
	return t.with(key, lock.Exclusive, func() error { return t.txn.Put(key, value) })
}

func (t *locked) Delete(key []byte) error {
	return t.with(key, lock.Exclusive, func() error { return t.txn.Delete(key) })
}

func (t *locked) Commit() error {
	defer t.table.ReleaseAllLocks(t.owner)
	return t.txn.Commit()
}

func (t *locked) Rollback() {
	t.txn.Rollback()
	t.table.ReleaseAllLocks(t.owner)
}
