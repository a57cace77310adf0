package table

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
)

// compressedMark ends a compressed block. A plain block ends with its number of
// restarts, which is never this large.
var compressedMark = []byte{0xff, 0xff, 0xff, 0xff}

// compress returns what to store for a block. That is a compressed form, which can
// be told from any plain block. If that would be no smaller, it is the block itself.
func compress(block []byte) []byte {
	// None of this can fail, because the compression level is valid and we write to memory.
	var compressed bytes.Buffer
	writer, _ := flate.NewWriter(&compressed, flate.BestSpeed)
	_, _ = writer.Write(block)
	_ = writer.Close()
	compressed.Write(compressedMark)

	if compressed.Len() >= len(block) {
		return block
	}
	return compressed.Bytes()
}

// decompress undoes compress. It returns a plain block unchanged, and any other in new
// memory. If a compressed block makes no sense, the error wraps corrupt.Err.
func decompress(stored []byte) ([]byte, error) {
	compressed, hasMark := bytes.CutSuffix(stored, compressedMark)
	if !hasMark {
		return stored, nil
	}
	reader := flate.NewReader(bytes.NewReader(compressed))
	block, err := io.ReadAll(reader)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", corrupt.Err, err)
	}
	return block, nil
}
