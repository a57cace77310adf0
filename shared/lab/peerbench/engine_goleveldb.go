package main

import (
	"github.com/syndtr/goleveldb/leveldb"
	"github.com/syndtr/goleveldb/leveldb/filter"
	"github.com/syndtr/goleveldb/leveldb/opt"
)

type levelDBStore struct {
	db    *leveldb.DB
	write *opt.WriteOptions
}

func levelDBOptions() *opt.Options {
	return &opt.Options{
		WriteBuffer:        memtableSize,
		BlockCacheCapacity: cacheSize,
		Filter:             filter.NewBloomFilter(filterBitsPerKey),
		Compression:        opt.NoCompression,
	}
}

func openLevelDB(dir string, mode syncMode) (store, error) {
	db, err := leveldb.OpenFile(dir, levelDBOptions())
	if err != nil {
		return nil, err
	}
	return levelDBStore{db: db, write: &opt.WriteOptions{Sync: mode == synced}}, nil
}

func (s levelDBStore) Put(key, value []byte) error {
	return s.db.Put(key, value, s.write)
}

func (s levelDBStore) Delete(key []byte) error {
	return s.db.Delete(key, s.write)
}

func (s levelDBStore) Get(key []byte) ([]byte, error) {
	return s.db.Get(key, nil)
}

func (s levelDBStore) Has(key []byte) (bool, error) {
	return s.db.Has(key, nil)
}

func (s levelDBStore) Scan(from []byte, limit int, visit visitor) error {
	it := s.db.NewIterator(nil, nil)
	defer it.Release()
	for it.Seek(from); it.Valid(); it.Next() {
		err := visit(it.Key(), it.Value())
		limit--
		if err != nil || limit == 0 {
			return err
		}
	}
	return it.Error()
}

func (s levelDBStore) Close() error {
	return s.db.Close()
}
