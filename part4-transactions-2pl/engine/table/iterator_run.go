package table

import "example.com/terrace/part4-transactions-2pl/engine/iterator"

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

func (s tableSegments) Open(i int) (iterator.Iterator, error) {
	reader, err := s.cache.Reader(s.tables[i])
	if err != nil {
		return nil, err
	}
	return reader.NewIterator(), nil
}
