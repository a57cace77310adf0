package table

import (
	"bytes"
	"sort"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Before returns the greatest user key below bound in a sorted run, or nil if
// there is none.
func (c *Cache) Before(tables []*Meta, bound []byte) (key []byte, err error) {
	n := sort.Search(len(tables), func(i int) bool { return bytes.Compare(tables[i].Smallest, bound) >= 0 })
	if n == 0 {
		return nil, nil
	}
	r, err := c.Reader(tables[n-1])
	if err != nil {
		return nil, err
	}
	// The key is in the block that reaches the bound, or else in the one before.
	i := min(r.findBlock(keys.At(bound, keys.Latest)), len(r.index)-1)
	key, err = r.lastBefore(i, bound)
	if key == nil && err == nil && i > 0 {
		return r.lastBefore(i-1, bound)
	}
	return key, err
}

// lastBefore returns the greatest user key below bound in block i, or nil.
func (r *Reader) lastBefore(i int, bound []byte) (key []byte, err error) {
	data, _, err := r.cachedBlock(i)
	if err != nil {
		return nil, err
	}
	it := block.NewIterator(data)
	for it.First(); it.Valid() && bytes.Compare(it.Key().User, bound) < 0; it.Next() {
		key = append(key[:0], it.Key().User...)
	}
	return key, it.Err()
}
