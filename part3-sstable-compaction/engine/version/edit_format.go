package version

import (
	"encoding/binary"
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

// An edit is stored as one record of the manifest. The fields are as in package codec:
//
//	edit  = LastSeq Log removed-count removed-number... table...
//	table = tag number size smallest largest garbage large-entries
//
// The tag is tagBase plus the table's level.
//
// A first reading can skip the reason. An old release of Terrace, with "format 1", stored
// the bare level and not the last two fields. Adding tagBase marks the newer format.
const tagBase = 64

// GarbageUnknown is the Garbage of a table that was read from a manifest of format 1.
const GarbageUnknown = -1

var errMalformedEdit = errors.New("malformed edit")

// encode returns the payload of the edit's record. The tables come level by level from L0
// down, and within a level in the order that the edit has.
func (e Edit) encode() []byte {
	var data []byte
	data = binary.AppendUvarint(data, uint64(e.LastSeq))
	data = binary.AppendUvarint(data, e.Log)
	data = binary.AppendUvarint(data, uint64(len(e.Removed)))
	for _, number := range e.Removed {
		data = binary.AppendUvarint(data, number)
	}
	for level, tables := range e.Added {
		for _, t := range tables {
			data = appendTable(data, level, t)
		}
	}
	return data
}

// appendTable appends the fields of one table.
func appendTable(data []byte, level int, t *table.Meta) []byte {
	data = binary.AppendUvarint(data, tagBase+uint64(level))
	data = binary.AppendUvarint(data, t.Number)
	data = binary.AppendUvarint(data, uint64(t.Size))
	data = codec.AppendBytes(data, t.Smallest)
	data = codec.AppendBytes(data, t.Largest)
	data = binary.AppendUvarint(data, uint64(t.Garbage))
	return binary.AppendUvarint(data, t.LargeEntries)
}

// decodeEdit undoes encode, or returns errMalformedEdit. The keys in the result may point
// into data.
func decodeEdit(data []byte) (Edit, error) {
	var edit Edit
	r := codec.NewReader(data)
	edit.LastSeq = keys.Seq(r.Uvarint())
	edit.Log = r.Uvarint()

	removedCount := r.Uvarint()
	for range removedCount {
		edit.Removed = append(edit.Removed, r.Uvarint())
		if r.Failed() {
			return Edit{}, errMalformedEdit
		}
	}
	for r.More() {
		level, t := readTable(&r)
		if level >= NumLevels {
			return Edit{}, errMalformedEdit
		}
		edit.Added[level] = append(edit.Added[level], t)
	}
	if !r.Done() {
		return Edit{}, errMalformedEdit
	}
	return edit, nil
}

// readTable reads the fields of one table, in either format. The caller has to check that
// they fitted, and that there is such a level.
func readTable(r *codec.Reader) (level uint64, t *table.Meta) {
	tag := r.Uvarint()
	t = &table.Meta{}
	t.Number = r.Uvarint()
	t.Size = int64(r.Uvarint())
	t.Smallest = r.Bytes()
	t.Largest = r.Bytes()

	isFormat1 := tag < tagBase
	if isFormat1 {
		t.Garbage = GarbageUnknown
		return tag, t
	}
	t.Garbage = int64(r.Uvarint())
	t.LargeEntries = r.Uvarint()
	return tag - tagBase, t
}
