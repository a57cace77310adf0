package table

import (
	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
)

// NewIterator returns an iterator over the table.
func (r *Reader) NewIterator() iterator.Iterator { return iterator.Chain(&blocks{Reader: r}) }

// blocks is a table seen as a row of blocks.
type blocks struct {
	*Reader
	ahead readahead
}

func (b *blocks) Len() int { return len(b.index) }

func (b *blocks) Open(i int) (iterator.Iterator, error) {
	if b.index[i].large {
		read := func() ([]byte, error) { return b.read(i) }
		return &largeEntry{key: b.index[i].limit, read: read}, nil
	}
	data, err := b.read(i)
	if err != nil {
		return nil, err
	}
	return block.NewIterator(data), nil
}

func (b *blocks) read(i int) ([]byte, error) {
	return b.ahead.block(b.Reader, i)
}

// NewIterator returns an iterator over a sorted run: tables that are in order
// and do not overlap.
func (c *Cache) NewIterator(tables []*Meta) iterator.Iterator {
	return iterator.Chain(run{c, tables})
}

// A run is a row of tables.
type run struct {
	cache  *Cache
	tables []*Meta
}

func (r run) Len() int { return len(r.tables) }

func (r run) Open(i int) (iterator.Iterator, error) {
	reader, err := r.cache.Reader(r.tables[i])
	if err != nil {
		return nil, err
	}
	return reader.NewIterator(), nil
}
