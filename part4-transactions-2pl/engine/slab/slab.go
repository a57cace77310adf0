// Package slab hands out small slices, cut from larger ones.
//
// Asking the runtime for memory costs about the same for one entry as for
// fifty, and so does the garbage collector's look at it. The price is that a
// piece keeps its whole chunk alive.
package slab

// maxChunk is the most elements that small pieces share.
const maxChunk = 4096

// Slab is a source of slices. The zero Slab is ready. It is not safe for concurrent use.
type Slab[T any] struct {
	free  []T
	chunk int // the size of the last chunk; each is twice the one before
}

// Take returns n zero elements that nobody else has.
func (s *Slab[T]) Take(n int) []T {
	if n > maxChunk/8 {
		return make([]T, n)
	}
	if n > len(s.free) || s.free == nil {
		s.chunk = min(2*max(s.chunk, n), maxChunk)
		s.free = make([]T, s.chunk)
	}
	piece := s.free[:n:n]
	s.free = s.free[n:]
	return piece
}
