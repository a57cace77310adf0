package engine

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
)

// Errors to test for with errors.Is.
var (
	// ErrNotFound means that the key has no value.
	ErrNotFound = errors.New("key not found")
	// ErrClosed is the answer to any use after Close.
	ErrClosed = errors.New("already closed")
	// ErrCorrupt means that stored bytes have changed. The error says where.
	ErrCorrupt = corrupt.Err
	// ErrInUse means that the directory is open already, in this process or another.
	ErrInUse = errors.New("the directory is in use")
	// ErrEmptyKey means that a key had no bytes.
	ErrEmptyKey = errors.New("a key needs at least one byte")
	// ErrTooLarge means that something was past its limit. Nothing changed.
	ErrTooLarge = errors.New("too large")
)
