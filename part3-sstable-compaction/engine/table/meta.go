package table

import "bytes"

// Meta is what is known about a table without opening it.
type Meta struct {
	Number   uint64
	Size     int64
	Smallest []byte // the first user key
	Largest  []byte // the last user key

	// LargeEntries is how many large entries the table has; see large.go.
	LargeEntries uint64

	// Garbage is about how many bytes would be freed if the table were compacted down
	// to the last level. It counts the table's tombstones, and for each of its keys the
	// next older version, if that is in another table.
	Garbage int64
}

// Covers reports whether key lies between the table's first and last keys, or is
// one of them.
func (m *Meta) Covers(key []byte) bool {
	return bytes.Compare(m.Smallest, key) <= 0 && bytes.Compare(key, m.Largest) <= 0
}
