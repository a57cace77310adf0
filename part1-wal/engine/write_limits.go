package engine

import (
	"fmt"

	"example.com/terrace/part1-wal/engine/record"
)

// The largest key and value, in bytes.
const (
	MaxKeySize   = 64 << 10
	MaxValueSize = 64 << 20
)

func checkKey(key []byte) error {
	if len(key) == 0 {
		return ErrEmptyKey
	}
	return checkSize("key", len(key), MaxKeySize)
}

func checkWrite(w record.Write) error {
	if err := checkKey(w.Key); err != nil {
		return err
	}
	return checkSize("value", len(w.Value), MaxValueSize)
}

func checkSize(what string, size, limit int) error {
	if size > limit {
		return fmt.Errorf("%w: the %s has %d bytes and the limit is %d; shorten or split it", ErrTooLarge, what, size, limit)
	}
	return nil
}
