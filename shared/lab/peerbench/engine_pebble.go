package main

import (
	"bytes"
	"errors"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
)

type pebbleStore struct {
	db    *pebble.DB
	write *pebble.WriteOptions
}

func pebbleOptions() *pebble.Options {
	opts := &pebble.Options{
		MemTableSize: memtableSize,
		Logger:       quietLogger{pebble.DefaultLogger},
	}

	// Pebble takes the memory for its memtables out of its block cache. The other
	// engines have theirs on top of the cache, so Pebble gets that much more.
	opts.CacheSize = cacheSize + 2*memtableSize

	opts.ApplyCompressionSettings(func() pebble.DBCompressionSettings {
		return pebble.DBCompressionNone
	})
	for i := range opts.Levels {
		opts.Levels[i].FilterPolicy = bloom.FilterPolicy(filterBitsPerKey)
	}
	return opts
}

func openPebble(dir string, mode syncMode) (store, error) {
	db, err := pebble.Open(dir, pebbleOptions())
	if err != nil {
		return nil, err
	}
	return pebbleStore{db: db, write: &pebble.WriteOptions{Sync: mode == synced}}, nil
}

// A quietLogger prints only errors.
type quietLogger struct {
	pebble.Logger
}

func (quietLogger) Infof(string, ...any) {}

func (s pebbleStore) Put(key, value []byte) error {
	return s.db.Set(key, value, s.write)
}

func (s pebbleStore) Delete(key []byte) error {
	return s.db.Delete(key, s.write)
}

func (s pebbleStore) Get(key []byte) ([]byte, error) {
	borrowed, closer, err := s.db.Get(key)
	if err != nil {
		return nil, err
	}
	value := bytes.Clone(borrowed)
	return value, closer.Close()
}

// Has does not call Get, which expects to find its key and so skips the Bloom
// filters of the last level. Only an iterator can be told to use them.
func (s pebbleStore) Has(key []byte) (bool, error) {
	it, err := s.db.NewIter(&pebble.IterOptions{UseL6Filters: true})
	if err != nil {
		return false, err
	}
	// With the default comparer, a key's prefix is the whole key.
	found := it.SeekPrefixGE(key)
	return found, it.Close()
}

func (s pebbleStore) Scan(from []byte, limit int, visit visitor) error {
	it, err := s.db.NewIter(nil)
	if err != nil {
		return err
	}
	for valid := it.SeekGE(from); valid; valid = it.Next() {
		err := visit(it.Key(), it.Value())
		limit--
		if err != nil || limit == 0 {
			return errors.Join(err, it.Close())
		}
	}
	return it.Close()
}

func (s pebbleStore) Close() error {
	return s.db.Close()
}
