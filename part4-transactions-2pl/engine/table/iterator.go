package table

import (
	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
)

// NewIterator returns an iterator over the table. It reads past the block
// cache, so that a compaction does not push out the blocks that readers want.
func (r *Reader) NewIterator() iterator.Iterator { return iterator.Chain(blocks{r}) }

// blocks is a table seen as a row of blocks.
type blocks struct{ *Reader }

func (b blocks) Len() int { return len(b.index) }

func (b blocks) Open(i int) (iterator.Iterator, error) {
	data, err := b.readPiece(b.index[i].span)
	if err != nil {
		return nil, err
	}
	return block.NewIterator(data), nil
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
