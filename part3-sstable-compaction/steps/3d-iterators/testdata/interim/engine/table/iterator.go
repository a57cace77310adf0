package table

// blockSegments presents a table's blocks to iterator.Chain.
type blockSegments struct {
	reader *Reader
}

// readBlock returns block i, which lasts until the next call.
func (s *blockSegments) readBlock(i int) ([]byte, error) {
	data, _, err := s.reader.readBlock(i)
	return data, err
}
