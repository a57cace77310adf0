package table

// compress returns what to store for a block. That is a compressed form, which can
// be told from any plain block. If that would be no smaller, it is the block itself.
func compress(block []byte) []byte {
	panic("exercise 3.9: write compress")
}

// decompress undoes compress. It returns a plain block unchanged, and any other in new
// memory. If a compressed block makes no sense, the error wraps corrupt.Err.
func decompress(stored []byte) ([]byte, error) {
	panic("exercise 3.9: write decompress")
}
