package main

import (
	"errors"
	"time"

	"github.com/dgraph-io/badger/v4"
	badgeroptions "github.com/dgraph-io/badger/v4/options"
)

// badgerOptions returns the settings that all of Badger's workloads share.
func badgerOptions(dir string) badger.Options {
	opts := badger.DefaultOptions(dir)
	opts.Logger = nil
	opts.MetricsEnabled = false
	opts.Compression = badgeroptions.None
	opts.BloomFalsePositive = 0.01 // This takes about 10 bits a key.

	// Badger maps its tables into memory. Without compression, a block cache has
	// no work to save, and Badger's documentation advises against one.
	opts.BlockCacheSize = 0
	return opts
}

type badgerStore struct {
	db *badger.DB
}

// badgerStoreOptions returns the settings for the workloads without transactions.
func badgerStoreOptions(dir string, mode syncMode) badger.Options {
	opts := badgerOptions(dir)
	opts.SyncWrites = mode == synced
	opts.MemTableSize = memtableSize
	opts.ValueThreshold = 1 << 10 // Smaller values stay in the tables, as in the other engines.
	opts.DetectConflicts = false  // A single Put or Delete reads nothing, so it cannot conflict.
	return opts
}

func openBadger(dir string, mode syncMode) (store, error) {
	db, err := badger.Open(badgerStoreOptions(dir, mode))
	if err != nil {
		return nil, err
	}
	return badgerStore{db}, nil
}

func (s badgerStore) Put(key, value []byte) error {
	return s.db.Update(func(t *badger.Txn) error {
		return t.Set(key, value)
	})
}

func (s badgerStore) Delete(key []byte) error {
	return s.db.Update(func(t *badger.Txn) error {
		return t.Delete(key)
	})
}

// beginRead starts a read-only transaction, which the caller must discard.
func (s badgerStore) beginRead() *badger.Txn {
	const writable = false
	return s.db.NewTransaction(writable)
}

func (s badgerStore) Get(key []byte) ([]byte, error) {
	t := s.beginRead()
	defer t.Discard()
	return badgerTxn{t}.Get(key)
}

func (s badgerStore) Has(key []byte) (bool, error) {
	t := s.beginRead()
	defer t.Discard()

	_, err := t.Get(key)
	if errors.Is(err, badger.ErrKeyNotFound) {
		return false, nil
	}
	return err == nil, err
}

func (s badgerStore) Scan(from []byte, limit int, visit visitor) error {
	t := s.beginRead()
	defer t.Discard()

	// Prefetching only slows down values that are in the tables.
	it := t.NewIterator(badger.IteratorOptions{PrefetchValues: false})
	defer it.Close()

	for it.Seek(from); it.Valid(); it.Next() {
		item := it.Item()
		err := item.Value(func(value []byte) error {
			return visit(item.Key(), value)
		})
		limit--
		if err != nil || limit == 0 {
			return err
		}
	}
	return nil
}

func (s badgerStore) Close() error {
	return s.db.Close()
}

type badgerTxnStore struct {
	db *badger.DB
}

// openBadgerTxns ignores the kind, since Badger has only optimistic transactions.
// It leaves Badger its default memtable of 64 MiB, which suits it better here.
func openBadgerTxns(dir string, _ txnKind) (txnStore, error) {
	db, err := badger.Open(badgerOptions(dir))
	if err != nil {
		return nil, err
	}
	return badgerTxnStore{db}, nil
}

// Update retries for Badger, which leaves that to its caller.
func (s badgerTxnStore) Update(body func(txn) error) error {
	attempt := func() error {
		return s.db.Update(func(t *badger.Txn) error {
			return body(badgerTxn{t})
		})
	}
	return retryConflicts(attempt, time.Sleep)
}

func (s badgerTxnStore) Close() error {
	return s.db.Close()
}

type badgerTxn struct {
	inner *badger.Txn
}

func (t badgerTxn) Put(key, value []byte) error {
	return t.inner.Set(key, value)
}

func (t badgerTxn) Get(key []byte) ([]byte, error) {
	item, err := t.inner.Get(key)
	if err != nil {
		return nil, err
	}
	return item.ValueCopy(nil)
}
