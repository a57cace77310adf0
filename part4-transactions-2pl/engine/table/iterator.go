package table

import (
	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
)

// NewIterator returns an iterator over the table.
func (r *Reader) NewIterator() iterator.Iterator {
	return iterator.Chain(&blockSegments{reader: r})
}

// blockSegments presents a table's blocks to iterator.Chain.
type blockSegments struct {
	reader    *Reader
	readahead readahead
}

func (s *blockSegments) Len() int {
	return len(s.reader.index)
}

// Open returns an iterator over block i. It reads the block, unless that holds a large entry.
func (s *blockSegments) Open(i int) (iterator.Iterator, error) {
	entry := s.reader.index[i]
	if entry.large {
		readLater := func() ([]byte, error) { return s.readBlock(i) }
		return &largeEntryIterator{key: entry.limit, readBlock: readLater}, nil
	}
	data, err := s.readBlock(i)
	if err != nil {
		return nil, err
	}
	return block.NewIterator(data), nil
}

// readBlock returns block i, which lasts until the next call.
func (s *blockSegments) readBlock(i int) ([]byte, error) {
	return s.readahead.readBlock(s.reader, i)
}
