package table

import "slices"

const readaheadSize = 32 << 10

// A readahead reads blocks for somebody who wants one after another. It takes
// several with each read, into one buffer, and leaves the block cache alone:
// they would only push out the blocks that are wanted again and again.
type readahead struct {
	buffer []byte
	holds  span
}

// block returns block i, which lasts until the next call.
func (a *readahead) block(r *Reader, i int) ([]byte, error) {
	s := r.index[i].span
	if s.from < a.holds.from || s.to > a.holds.to {
		wanted := blocksFrom(r.index[i:])
		size := int(wanted.length())
		a.buffer = slices.Grow(a.buffer[:0], size)[:size]
		a.holds = span{} // in case the read fails
		if err := r.cache.files.readAt(r.meta, a.buffer, wanted.from); err != nil {
			return nil, err
		}
		a.holds = wanted
	}
	return r.verify(a.buffer[s.from-a.holds.from:s.to-a.holds.from], s)
}

// blocksFrom spans the first block and as many more as fit. It stops before a
// large entry, which may not be wanted.
func blocksFrom(index []indexEntry) span {
	s := index[0].span
	for _, next := range index[1:] {
		if next.large || next.to-s.from > readaheadSize {
			break
		}
		s.to = next.to
	}
	return s
}
