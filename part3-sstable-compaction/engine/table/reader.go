package table

import (
	"bytes"
	"encoding/binary"
	"sort"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/bloom"
	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// Reader reads one table. It holds the filter and the index, but no open
// file, so there is nothing to close. It is safe for concurrent use.
type Reader struct {
	cache  *Cache
	meta   *Meta
	filter bloom.Filter
	index  []indexEntry
}

// load reads the footer, and then the filter and index that it points to.
func (r *Reader) load() error {
	start := r.meta.Size - footerSize
	footer, err := r.readPiece(span{start, r.meta.Size})
	if err != nil {
		return err
	}
	filter, index, ok := decodeFooter(footer, start)
	if !ok {
		return r.damaged(start, "malformed footer")
	}
	r.filter, err = r.readPiece(filter)
	if err != nil {
		return err
	}
	data, err := r.readPiece(index)
	if err != nil {
		return err
	}
	r.index, ok = decodeIndex(data, filter.from)
	if !ok {
		return r.damaged(index.from, "malformed index")
	}
	return nil
}

// Lookup is the result of a Get, and what it cost.
type Lookup struct {
	Entry keys.Entry
	Found bool

	RuledOut bool // the filter said no, so no block was needed
	Searched bool // a block was searched:
	Block    int  // this one,
	Cached   bool // and it was in the block cache
}

// Get returns the version of a key that was the newest at the given moment.
// It may be a tombstone. The caller must not change its bytes.
func (r *Reader) Get(user []byte, moment keys.Seq) (Lookup, error) {
	if !r.filter.MayContain(bloom.Hash(user)) {
		return Lookup{RuledOut: true}, nil
	}
	target := keys.At(user, moment)
	i := r.findBlock(target)
	if i == len(r.index) || r.index[i].isLargeEntryOfAnother(user) {
		return Lookup{}, nil
	}
	data, cached, err := r.cachedBlock(i)
	if err != nil {
		return Lookup{}, err
	}
	result := Lookup{Searched: true, Block: i, Cached: cached}
	it := block.NewIterator(data)
	it.Seek(target)
	if it.Valid() && bytes.Equal(it.Key().User, user) {
		result.Entry = keys.Entry{Key: it.Key(), Value: it.Value()}
		result.Found = true
	}
	return result, it.Err()
}

// findBlock returns the first block whose limit is at or after target.
func (r *Reader) findBlock(target keys.Internal) int {
	return sort.Search(len(r.index), func(i int) bool { return keys.Compare(r.index[i].limit, target) >= 0 })
}

func (r *Reader) cachedBlock(i int) (data []byte, cached bool, err error) {
	id := blockID{r.meta.Number, i}
	data, cached = r.cache.blocks.Get(id)
	if cached {
		return data, true, nil
	}
	data, err = r.readPiece(r.index[i].span)
	if err == nil {
		r.cache.addBlock(id, data)
	}
	return data, false, err
}

// readPiece reads a piece from the file and checks it.
func (r *Reader) readPiece(s span) ([]byte, error) {
	if s.from < 0 || s.length() < checksumSize {
		return nil, r.damaged(max(s.from, 0), "a piece is too short")
	}
	piece := make([]byte, s.length())
	if err := r.cache.files.readAt(r.meta, piece, s.from); err != nil {
		return nil, err
	}
	return r.verify(piece, s)
}

// verify takes the checksum off a piece. All that is read comes through here.
func (r *Reader) verify(piece []byte, s span) ([]byte, error) {
	data := piece[:len(piece)-checksumSize]
	if checksum(data) != binary.LittleEndian.Uint32(piece[len(data):]) {
		return nil, r.damaged(s.from, "checksum mismatch")
	}
	return data, nil
}

func (r *Reader) damaged(offset int64, problem string) error {
	return corrupt.At(r.cache.files.path(r.meta), offset, problem)
}
