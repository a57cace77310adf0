package engine

import (
	"errors"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/state"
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
	// ErrNoDatabase means that Open found no database and would not make one:
	// the directory holds somebody else's files, or Options.ReadOnly is set.
	ErrNoDatabase = state.ErrNoDatabase
	// ErrReadOnly means that a write was refused because of Options.ReadOnly.
	ErrReadOnly = errors.New("the database is open read-only")
	// ErrEmptyKey means that a key had no bytes.
	ErrEmptyKey = errors.New("a key needs at least one byte")
	// ErrTooLarge means that something was past its limit. Nothing changed.
	ErrTooLarge = errors.New("too large")
)
