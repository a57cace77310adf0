package table

// compress returns what to store for a block: a compressed form that can be
// told from any plain block, or the block itself if that is no larger.
func compress(block []byte) []byte {
	panic("exercise 3.9: write compress")
}

// expand undoes compress. It takes the results of readPiece, and passes on its error.
func expand(stored []byte, err error) ([]byte, error) {
	panic("exercise 3.9: write expand")
}
