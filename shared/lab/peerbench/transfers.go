package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

type txn interface {
	Get(key []byte) ([]byte, error)
	Put(key, value []byte) error
}

// An updater runs a function in a transaction until that commits.
type updater func(func(txn) error) error

// forUpdate reads as one should when about to write.
type forUpdate struct{ *engine.LockingTxn }

func (t forUpdate) Get(key []byte) ([]byte, error) { return t.GetForUpdate(key) }

type badgerTxn struct{ *badger.Txn }

func (t badgerTxn) Put(key, value []byte) error { return t.Set(key, value) }

func (t badgerTxn) Get(key []byte) ([]byte, error) {
	item, err := t.Txn.Get(key)
	if err != nil {
		return nil, err
	}
	return item.ValueCopy(nil)
}

// transfers runs the transfer workloads, if the engine has transactions that
// can run side by side.
func transfers(name, dir string, count int) (rates, error) {
	r := rates{}
	for _, w := range transferWorkloads {
		path := filepath.Join(dir, w.name)
		var update updater
		var closeDB func() error
		switch name {
		case terraceName:
			db, err := engine.Open(path, terraceOptions(false))
			if err != nil {
				return nil, err
			}
			update = terraceUpdater(db, w.optimistic)
			closeDB = db.Close
		case "Badger": // with its own defaults, which suit it better here
			db, err := badger.Open(badger.DefaultOptions(path).WithLogger(nil))
			if err != nil {
				return nil, err
			}
			update = badgerUpdater(db)
			closeDB = db.Close
		default:
			return r, nil
		}
		if err := errors.Join(bank(r, w, update, count/w.keysPerTransfer), closeDB()); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func terraceUpdater(db *engine.DB, optimistic bool) updater {
	return func(fn func(txn) error) error {
		if optimistic {
			return db.UpdateOptimistic(context.Background(), func(t *engine.OptimisticTxn) error { return fn(t) })
		}
		return db.Update(context.Background(), func(t *engine.LockingTxn) error { return fn(forUpdate{t}) })
	}
}

func badgerUpdater(db *badger.DB) updater {
	return func(fn func(txn) error) error {
		for {
			if err := db.Update(func(t *badger.Txn) error { return fn(badgerTxn{t}) }); !errors.Is(err, badger.ErrConflict) {
				return err
			}
		}
	}
}

// bank moves 1 at a time between random accounts, and then checks every balance.
func bank(r rates, w transferWorkload, update updater, count int) error {
	name := w.name
	accounts := w.accounts
	key := func(account int) []byte { return keyOf(new([keySize]byte), account) }
	encode := func(balance int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(balance)) }
	pair := func(i int) (from, to int) {
		n := rand.NewPCG(uint64(i), 3).Uint64()
		from = int(n % uint64(accounts))
		return from, (from + 1 + int(n>>32%uint64(accounts-1))) % accounts
	}
	for account := range accounts {
		if err := update(func(t txn) error { return t.Put(key(account), encode(0)) }); err != nil {
			return err
		}
	}
	err := r.measure(name, count, w.clients, func(first, last int) (err error) {
		for i := first; i < last && err == nil; i++ {
			from, to := pair(i)
			a := key(from)
			b := key(to)
			err = update(func(t txn) error {
				x, err := t.Get(a)
				if err != nil {
					return err
				}
				y, err := t.Get(b)
				if err != nil {
					return err
				}
				return errors.Join(t.Put(a, encode(int64(binary.BigEndian.Uint64(x))-1)), t.Put(b, encode(int64(binary.BigEndian.Uint64(y))+1)))
			})
		}
		return err
	})

	want := make([]int64, accounts)
	for i := range count {
		from, to := pair(i)
		want[from]--
		want[to]++
	}
	var c checker
	for account := 0; account < accounts && err == nil; account++ {
		err = update(func(t txn) error {
			got, err := t.Get(key(account))
			c.equal(got, encode(want[account]))
			return err
		})
	}
	if c.err != nil {
		return fmt.Errorf("%s: a balance is wrong: %w", name, c.err)
	}
	return err
}
