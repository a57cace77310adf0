package table

const readaheadSize = 32 << 10

// A readahead reads blocks for an iterator, which wants one after another. It gets
// several blocks with each read, into one buffer that it reuses. This is an
// optimisation of Reader.readBlock; see BenchmarkScan.
//
// It also leaves the block cache alone. A long scan would fill the cache with blocks
// that are used once, and push out those that are used again and again.
type readahead struct {
	buffer   []byte
	buffered span // the part of the file that is in the buffer
}

// readBlock returns block i, which lasts until the next call.
func (a *readahead) readBlock(r *Reader, i int) ([]byte, error) {
	wanted := r.index[i].span
	isBuffered := a.buffered.start <= wanted.start && wanted.end <= a.buffered.end
	if !isBuffered {
		if err := a.fill(r, spanToRead(r.index[i:])); err != nil {
			return nil, err
		}
	}
	start := wanted.start - a.buffered.start
	section := a.buffer[start : start+wanted.length()]
	return r.verify(section, wanted.start)
}

// fill reads a span of the file into the buffer.
func (a *readahead) fill(r *Reader, s span) error {
	if int64(len(a.buffer)) < s.length() {
		a.buffer = make([]byte, max(s.length(), readaheadSize))
	}
	if err := r.readAt(a.buffer[:s.length()], s.start); err != nil {
		a.buffered = span{} // The failed read may have overwritten part of the buffer.
		return err
	}
	a.buffered = s
	return nil
}

// spanToRead returns the span of the first block, and of as many more as fit in
// readaheadSize. It stops before a large entry, whose value may not be wanted.
func spanToRead(blocks []indexEntry) span {
	s := blocks[0].span
	for _, next := range blocks[1:] {
		if next.large || next.end-s.start > readaheadSize {
			break
		}
		s.end = next.end
	}
	return s
}
