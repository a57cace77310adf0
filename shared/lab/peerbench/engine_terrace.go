package main

import (
	"context"
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func openTerraceDB(dir string, mode syncMode) (*engine.DB, error) {
	return engine.Open(dir, &engine.Options{
		MemtableSize:   memtableSize,
		BlockCacheSize: cacheSize,
		NoSync:         mode == unsynced,
	})
}

// A terraceStore gets Put, Delete, Get and Close from the DB as they are.
type terraceStore struct {
	*engine.DB
}

func openTerrace(dir string, mode syncMode) (store, error) {
	db, err := openTerraceDB(dir, mode)
	if err != nil {
		return nil, err
	}
	return terraceStore{db}, nil
}

func (s terraceStore) Has(key []byte) (bool, error) {
	_, err := s.Get(key)
	if errors.Is(err, engine.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

func (s terraceStore) Scan(from []byte, limit int, visit visitor) error {
	it := s.NewIterator(nil, nil)
	for it.Seek(from); it.Valid(); it.Next() {
		err := visit(it.Key(), it.Value())
		limit--
		if err != nil || limit == 0 {
			return errors.Join(err, it.Close())
		}
	}
	return it.Close()
}

type terraceTxnStore struct {
	db   *engine.DB
	kind txnKind
}

func openTerraceTxns(dir string, kind txnKind) (txnStore, error) {
	db, err := openTerraceDB(dir, unsynced)
	if err != nil {
		return nil, err
	}
	return terraceTxnStore{db: db, kind: kind}, nil
}

func (s terraceTxnStore) Update(body func(txn) error) error {
	ctx := context.Background()
	if s.kind == optimistic {
		return s.db.UpdateOptimistic(ctx, func(t *engine.OptimisticTxn) error {
			return body(t)
		})
	}
	return s.db.Update(ctx, func(t *engine.LockingTxn) error {
		return body(forUpdateTxn{t})
	})
}

func (s terraceTxnStore) Close() error {
	return s.db.Close()
}

// A forUpdateTxn takes the write lock when it reads, as one should when about to write.
type forUpdateTxn struct {
	*engine.LockingTxn
}

func (t forUpdateTxn) Get(key []byte) ([]byte, error) {
	return t.GetForUpdate(key)
}
