// Package arena makes many small copies with few allocations.
//
// An allocation takes about as long for a kilobyte as for ten bytes. So an arena
// allocates a chunk, and cuts one copy after another from it:
//
//	chunk   | key | value | key | value |    free    |
//
// This is an optimisation of bytes.Clone; see BenchmarkClone. Its price is that a
// whole chunk stays in memory for as long as anybody keeps one copy from it.
package arena

const (
	maxChunkSize = 4096
	// A copy that is larger than maxSharedSize gets memory of its own.
	maxSharedSize = maxChunkSize / 8
)

// Arena makes copies. The zero Arena is ready. It is not safe for concurrent use.
type Arena struct {
	free      []byte // the unused end of the current chunk
	chunkSize int    // the size of the current chunk
}

// Clone returns a copy of data. The copy is never nil, even if it is empty.
func (a *Arena) Clone(data []byte) []byte {
	clone := a.allocate(len(data))
	copy(clone, data)
	return clone
}

// allocate returns size bytes that nobody else uses. The slice's capacity is size too.
func (a *Arena) allocate(size int) []byte {
	if size == 0 || size > maxSharedSize {
		return make([]byte, size)
	}
	if size > len(a.free) {
		// Chunks start small and double, so that a short scan wastes little.
		doubled := 2 * max(a.chunkSize, size)
		a.chunkSize = min(doubled, maxChunkSize)
		a.free = make([]byte, a.chunkSize)
	}

	// The third index limits the capacity. If the caller appends to this copy, the
	// bytes cannot spill into the next one.
	taken := a.free[:size:size]
	a.free = a.free[size:]
	return taken
}
