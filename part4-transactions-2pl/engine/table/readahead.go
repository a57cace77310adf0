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
		size := int(max(s.length(), min(readaheadSize, r.meta.Size-s.from)))
		a.buffer, a.holds = slices.Grow(a.buffer[:0], size)[:size], span{}
		if err := r.cache.files.readAt(r.meta, a.buffer, s.from); err != nil {
			return nil, err
		}
		a.holds = span{s.from, s.from + int64(size)}
	}
	return r.verify(a.buffer[s.from-a.holds.from:s.to-a.holds.from], s)
}
