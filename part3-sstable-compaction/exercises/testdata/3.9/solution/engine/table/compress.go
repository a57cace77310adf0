package table

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
)

// A plain block ends with its number of restarts, which is never this large.
var compressedMark = []byte{0xff, 0xff, 0xff, 0xff}

// compress returns what to store for a block: a compressed form that can be
// told from any plain block, or the block itself if that is no larger.
func compress(block []byte) []byte {
	// None of this can fail: the level is valid, and the output is memory.
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.BestSpeed)
	_, _ = w.Write(block)
	_ = w.Close()
	out.Write(compressedMark)
	if out.Len() < len(block) {
		return out.Bytes()
	}
	return block
}

// expand undoes compress. It takes the results of readPiece, and passes on its error.
func expand(stored []byte, err error) ([]byte, error) {
	packed, compressed := bytes.CutSuffix(stored, compressedMark)
	if err != nil || !compressed {
		return stored, err
	}
	block, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", corrupt.Err, err)
	}
	return block, nil
}
