package version

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

// Edit is the step from one Version to the next. It is one record of the
// manifest, so it happens whole or not at all.
type Edit struct {
	Removed []uint64 // table numbers
	Added   [NumLevels]Level
	LastSeq keys.Seq // these two are zero unless they move on
	Log     uint64
}

// Apply returns the version that follows from v by e.
func (v *Version) Apply(e Edit) *Version {
	next := &Version{LastSeq: max(v.LastSeq, e.LastSeq), Log: max(v.Log, e.Log)}
	removed := slices.Sorted(slices.Values(e.Removed))
	for level := range next.Levels {
		kept := slices.DeleteFunc(slices.Clone(v.Levels[level]), func(t *table.Meta) bool {
			_, gone := slices.BinarySearch(removed, t.Number)
			return gone
		})
		next.Levels[level] = slices.Concat(kept, e.Added[level])
		slices.SortFunc(next.Levels[level], func(a, b *table.Meta) int {
			if level == 0 {
				return cmp.Compare(b.Number, a.Number)
			}
			return bytes.Compare(a.Smallest, b.Smallest)
		})
	}
	for _, t := range next.All() {
		next.HasLargeEntries = next.HasLargeEntries || t.LargeEntries > 0
	}
	return next
}

// In format 1 a table's description ended with its largest key. Adding
// hasCounts to the level says that two counts follow.
const hasCounts = 64

// GarbageUnknown is the Garbage of a table in a manifest of format 1.
const GarbageUnknown = -1

// encode gives the edit as a manifest record:
//
//	edit  = LastSeq Log count number... table...
//	table = level+hasCounts number size smallest largest garbage large-entries
func (e Edit) encode() (data []byte) {
	for _, n := range slices.Concat([]uint64{uint64(e.LastSeq), e.Log, uint64(len(e.Removed))}, e.Removed) {
		data = binary.AppendUvarint(data, n)
	}
	for level, tables := range e.Added {
		for _, t := range tables {
			data = binary.AppendUvarint(data, uint64(level)+hasCounts)
			data = binary.AppendUvarint(data, t.Number)
			data = binary.AppendUvarint(data, uint64(t.Size))
			data = codec.AppendBytes(data, t.Smallest)
			data = codec.AppendBytes(data, t.Largest)
			data = binary.AppendUvarint(data, uint64(t.Garbage))
			data = binary.AppendUvarint(data, t.LargeEntries)
		}
	}
	return data
}

func decodeEdit(data []byte) (e Edit, ok bool) {
	r := codec.NewReader(data)
	e.LastSeq = keys.Seq(r.Uvarint())
	e.Log = r.Uvarint()
	for count := r.Uvarint(); count > 0 && !r.Failed(); count-- {
		e.Removed = append(e.Removed, r.Uvarint())
	}
	for r.More() {
		level := r.Uvarint()
		t := &table.Meta{Number: r.Uvarint(), Size: int64(r.Uvarint()), Smallest: r.Bytes(), Largest: r.Bytes()}
		t.Garbage = GarbageUnknown
		if level >= hasCounts {
			level -= hasCounts
			t.Garbage = int64(r.Uvarint())
			t.LargeEntries = r.Uvarint()
		}
		if level >= NumLevels {
			return Edit{}, false
		}
		e.Added[level] = append(e.Added[level], t)
	}
	return e, r.Done()
}
