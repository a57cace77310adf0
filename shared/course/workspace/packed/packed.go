// Package packed compresses the record that a workspace keeps of what it was given.
package packed

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// maxMiB is the most that a record may unpack to. The whole track takes about 6 MiB.
const maxMiB = 16

// Compress returns text in the format of gzip.
func Compress(text []byte) ([]byte, error) {
	var compressed bytes.Buffer
	zipper := gzip.NewWriter(&compressed)
	_, err := zipper.Write(text)
	err = errors.Join(err, zipper.Close())
	return compressed.Bytes(), err
}

// Expand undoes Compress. It stops at a limit, since the record may come from a student.
func Expand(compressed []byte) ([]byte, error) {
	unzipper, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(unzipper, maxMiB<<20+1))
	if len(text) > maxMiB<<20 {
		return nil, fmt.Errorf("it unpacks to more than %d MiB", maxMiB)
	}
	return text, err
}
