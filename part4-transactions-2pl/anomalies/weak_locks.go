package anomalies

import (
	"context"

	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// These exhibits use the engine's lock manager, each with one rule less than
// the engine. They have a lock table of their own, which plain writes never see.
var (
	readUncommitted = protocol{
		name:    "read-uncommitted",
		summary: "read uncommitted: writes are locked and go straight to the database",
		level:   "Read uncommitted",
		setUp:   lockingFlaws{writesInPlace: true, noReadLocks: true}.setUp,
	}
	readCommitted = protocol{
		name:    "read-committed",
		summary: "read committed: writes are locked and buffered, reads take no lock",
		level:   "Read committed",
		setUp:   lockingFlaws{noReadLocks: true}.setUp,
	}
	earlyUnlock = protocol{
		name:    "early-unlock",
		summary: "early unlock: each lock is released right after its use",
		setUp:   lockingFlaws{writesInPlace: true, releasesEarly: true}.setUp,
	}
	anyLockWillDo = protocol{
		name:    "unsafe-upgrade",
		summary: "a transaction that holds a read lock writes without asking again",
		setUp:   lockingFlaws{noUpgrades: true}.setUp,
	}
	keyLocksOnly = protocol{
		name:    "key-locks",
		summary: "key locks only: transactions lock the keys they touch, and nobody else locks",
		setUp:   lockingFlaws{}.setUp,
	}
)

// lockingFlaws are the ways in which an exhibit falls short of strict 2PL.
type lockingFlaws struct {
	writesInPlace bool // others can see a write before its commit
	noReadLocks   bool // a read takes no shared lock
	releasesEarly bool // a lock is held for one operation, not to the end
	noUpgrades    bool // a shared lock is taken to allow a write too
}

func (f lockingFlaws) setUp(h host) beginFunc {
	table := lock.NewTransactionManager(0, h.OnWait)
	h.machine.BeforeClose(func() {
		table.Refuse(engine.ErrClosed, lock.Shared, lock.Exclusive)
	})

	return func() commands.Txn {
		var inner commands.Txn = newBuffered(h.DB)
		if f.writesInPlace {
			inner = &inPlace{db: h.DB}
		}
		return &locked{
			flaws: f,
			inner: inner,
			table: table,
			owner: table.NewOwner(lock.Waiting),
			held:  map[string]bool{},
		}
	}
}

// locked puts locks around another exhibit's transaction.
type locked struct {
	flaws lockingFlaws
	inner commands.Txn
	table *lock.TransactionManager
	owner *lock.Owner
	held  map[string]bool // the keys that it has locked, in either mode
}

func (t *locked) ID() uint64                              { return t.owner.ID }
func (t *locked) Get(key []byte) ([]byte, error)          { return t.read(key, lock.Shared) }
func (t *locked) GetForUpdate(key []byte) ([]byte, error) { return t.read(key, lock.Exclusive) }

func (t *locked) read(key []byte, mode lock.Mode) ([]byte, error) {
	if err := t.lock(key, mode); err != nil {
		return nil, err
	}
	defer t.afterUse()
	return t.inner.Get(key)
}

func (t *locked) Put(key, value []byte) error {
	if err := t.lock(key, lock.Exclusive); err != nil {
		return err
	}
	defer t.afterUse()
	return t.inner.Put(key, value)
}

func (t *locked) Delete(key []byte) error {
	if err := t.lock(key, lock.Exclusive); err != nil {
		return err
	}
	defer t.afterUse()
	return t.inner.Delete(key)
}

func (t *locked) lock(key []byte, mode lock.Mode) error {
	if t.flaws.noReadLocks && mode == lock.Shared {
		return nil
	}
	if t.flaws.noUpgrades && t.held[string(key)] {
		return nil
	}

	claim := lock.Claim{Key: string(key), Mode: mode}
	if err := t.table.Acquire(context.Background(), t.owner, claim); err != nil {
		t.inner.Rollback()
		return err
	}
	t.held[string(key)] = true
	return nil
}

func (t *locked) afterUse() {
	if t.flaws.releasesEarly {
		t.table.ReleaseAllLocks(t.owner)
	}
}

func (t *locked) Commit() error {
	defer t.table.ReleaseAllLocks(t.owner)
	return t.inner.Commit()
}

func (t *locked) Rollback() {
	t.inner.Rollback()
	t.table.ReleaseAllLocks(t.owner)
}
