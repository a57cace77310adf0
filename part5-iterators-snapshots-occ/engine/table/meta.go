package table

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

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

	// KeptFor says how many bytes of that garbage had to be kept, and for which
	// snapshots. No snapshot outlives its DB, so the manifest does not store this.
	KeptFor map[SnapshotRange]int64
}

// SnapshotRange names the snapshots with First <= sequence number <= Last. Once they
// are all released, the garbage that was kept for them can go.
type SnapshotRange struct {
	First keys.Seq
	Last  keys.Seq
}

// Covers reports whether key lies between the table's first and last keys, or is
// one of them.
func (m *Meta) Covers(key []byte) bool {
	return bytes.Compare(m.Smallest, key) <= 0 && bytes.Compare(key, m.Largest) <= 0
}
