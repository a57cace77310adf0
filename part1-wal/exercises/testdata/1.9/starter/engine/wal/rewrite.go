package wal

import "example.com/terrace/shared/vfs"

// Rewrite atomically replaces the closed log at path by a durable one with the
// given records, and returns a writer at its end.
func Rewrite(fsys vfs.FS, path string, payloads [][]byte) (*Writer, error) {
	panic("exercise 1.9: write Rewrite")
}
