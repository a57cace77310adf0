package block

import (
	"bytes"
	"encoding/binary"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// StoredEntry is an entry, and how its block stores it.
type StoredEntry struct {
	keys.Entry
	Offset  int64
	Length  int64
	Shared  int // how many bytes of its key it takes from the key before
	Restart bool
}

// Inspect lists the entries of a block. Their values point into the block.
func Inspect(block []byte) ([]StoredEntry, error) {
	it := NewIterator(block)
	isRestart := map[int64]bool{}
	for i := range len(it.restarts) / uint32Size {
		isRestart[it.restartOffset(i)] = true
	}

	var entries []StoredEntry
	var offset int64
	for it.First(); it.Valid(); it.Next() {
		shared, length := measureEntry(it.entries[offset:])
		key := keys.Internal{User: bytes.Clone(it.Key().User), Trailer: it.Key().Trailer}
		entries = append(entries, StoredEntry{
			Entry:   keys.Entry{Key: key, Value: it.Value()},
			Offset:  offset,
			Length:  length,
			Shared:  shared,
			Restart: isRestart[offset],
		})
		offset += length
	}
	return entries, it.Err()
}

// measureEntry reads the lengths of the entry at the start of data, which must be well formed.
func measureEntry(data []byte) (shared int, length int64) {
	readNumber := func() int64 {
		number, size := binary.Uvarint(data[length:])
		length += int64(size)
		return int64(number)
	}
	shared = int(readNumber())
	suffixLength := readNumber()
	length += suffixLength
	readNumber() // This is the trailer.
	valueLength := readNumber()
	return shared, length + valueLength
}
