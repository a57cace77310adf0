package table

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// NewIterator returns an iterator over the table.
func (r *Reader) NewIterator() iterator.Iterator {
	return iterator.Chain(&blockSegments{reader: r})
}

// blockSegments presents a table's blocks to iterator.Chain.
type blockSegments struct {
	reader          *Reader
	readahead       readahead
	cachedReadsLeft int
}

func (s *blockSegments) Len() int {
	return len(s.reader.index)
}

// Most seeks are followed by only a few steps, and for those a readahead would be
// wasted. So the first blocks after a seek come through the block cache, as for a
// Get. This is an optimisation; see BenchmarkSeek.
const cachedReadsAfterSeek = 2

// Find returns the first block that may have an entry at or after target. It is called once
// for each Seek, so this is where the cached reads begin.
func (s *blockSegments) Find(target keys.Internal) int {
	s.cachedReadsLeft = cachedReadsAfterSeek
	return s.reader.findBlock(target)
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
	if s.cachedReadsLeft > 0 {
		s.cachedReadsLeft--
		data, _, err := s.reader.readBlock(i)
		return data, err
	}
	return s.readahead.readBlock(s.reader, i)
}
