package table

import (
	"bytes"
	"sort"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Before returns the greatest user key below bound in a sorted run, or nil if
// there is none.
func (c *Cache) Before(run []*Meta, bound []byte) ([]byte, error) {
	// The key is in the last of the tables that start below bound.
	tablesBelow := sort.Search(len(run), func(i int) bool {
		return bytes.Compare(run[i].Smallest, bound) >= 0
	})
	if tablesBelow == 0 {
		return nil, nil
	}
	reader, err := c.Reader(run[tablesBelow-1])
	if err != nil {
		return nil, err
	}
	return reader.before(bound)
}

// before returns the greatest user key below bound in the table, or nil.
func (r *Reader) before(bound []byte) ([]byte, error) {
	// We start with the block that reaches bound. If none does, we take the last.
	i := r.findBlock(keys.At(bound, keys.Latest))
	i = min(i, len(r.index)-1)
	key, err := r.beforeInBlock(i, bound)
	if err != nil {
		return nil, err
	}

	// If that block starts at or after bound, the key ends the previous block.
	if key == nil && i > 0 {
		return r.beforeInBlock(i-1, bound)
	}
	return key, nil
}

// beforeInBlock returns the greatest user key below bound in block i, or nil.
func (r *Reader) beforeInBlock(i int, bound []byte) ([]byte, error) {
	data, _, err := r.readBlock(i)
	if err != nil {
		return nil, err
	}

	var greatest []byte
	it := block.NewIterator(data)
	it.First()
	for it.Valid() && bytes.Compare(it.Key().User, bound) < 0 {
		// We copy the key, because the iterator overwrites it when it moves.
		greatest = append(greatest[:0], it.Key().User...)
		it.Next()
	}
	return greatest, it.Err()
}
