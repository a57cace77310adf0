package table

import (
	"bytes"
	"sort"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// NewIterator returns an iterator over a sorted run. That is a list of tables which
// are in key order and do not overlap.
func (c *Cache) NewIterator(run []*Meta) iterator.Iterator {
	return iterator.Chain(tableSegments{cache: c, tables: run})
}

// tableSegments presents the tables of a sorted run to iterator.Chain.
type tableSegments struct {
	cache  *Cache
	tables []*Meta
}

func (s tableSegments) Len() int {
	return len(s.tables)
}

// Find returns the first table whose largest user key is not before the target's. It does a
// binary search, and opens no table.
func (s tableSegments) Find(target keys.Internal) int {
	return sort.Search(len(s.tables), func(i int) bool {
		return bytes.Compare(s.tables[i].Largest, target.User) >= 0
	})
}

func (s tableSegments) Open(i int) (iterator.Iterator, error) {
	reader, err := s.cache.Reader(s.tables[i])
	if err != nil {
		return nil, err
	}
	return reader.NewIterator(), nil
}
