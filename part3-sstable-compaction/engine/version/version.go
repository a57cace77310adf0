// Package version keeps track of which tables make up the database.
//
// Tables are arranged in levels:
//
//	L0  [c──m] [a────z] [f─k]      flushed memtables, newest first; they overlap
//	L1  [a──f] [g──p] [q──z]       in key order; no two overlap
//	L2  [a─c] [d─h] [i─n] [o─z]    the same, with ten times the room
//
// Invariant: of two versions of a key, the newer one is in a higher level, or
// in a newer table of L0. So a read goes down and stops at the first it finds.
//
// A Version is one such arrangement, and never changes. A flush or compaction
// makes an Edit, which gives the next Version. The manifest is a log of edits.
package version

import (
	"bytes"
	"iter"
	"sort"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

// NumLevels is the number of levels, L0 included.
const NumLevels = 7

// Version is the set of tables at one time.
type Version struct {
	Levels [NumLevels]Level
	// The tables hold all writes up to LastSeq. The rest are in the logs
	// numbered Log and up.
	LastSeq keys.Seq
	Log     uint64

	// HasLargeEntries is false only if none of its tables has any.
	HasLargeEntries bool
}

// Level is the tables of one level.
type Level []*table.Meta

// Size is the length of all its tables together.
func (l Level) Size() (size int64) {
	for _, t := range l {
		size += t.Size
	}
	return size
}

// Overlapping returns the tables of a level below L0 that may hold keys from
// smallest to largest, both included.
func (l Level) Overlapping(smallest, largest []byte) Level {
	l = l[sort.Search(len(l), func(i int) bool { return bytes.Compare(l[i].Largest, smallest) >= 0 }):]
	return l[:sort.Search(len(l), func(i int) bool { return bytes.Compare(l[i].Smallest, largest) > 0 })]
}

// Covering yields each table whose range holds key, with its level, in the
// order in which a read has to try them.
func (v *Version) Covering(key []byte) iter.Seq2[int, *table.Meta] {
	return func(yield func(int, *table.Meta) bool) {
		for level, tables := range v.Levels {
			if level > 0 && len(tables) > 0 {
				tables = tables.Overlapping(key, key)
			}
			for _, t := range tables {
				if bytes.Compare(t.Smallest, key) <= 0 && bytes.Compare(key, t.Largest) <= 0 && !yield(level, t) {
					return
				}
			}
		}
	}
}

// Below returns the tables of the levels under the given one.
func (v *Version) Below(level int) *Version {
	below := Version{HasLargeEntries: v.HasLargeEntries}
	copy(below.Levels[level+1:], v.Levels[level+1:])
	return &below
}

// Size is the length of all its tables together.
func (v *Version) Size() (size int64) {
	for _, tables := range v.Levels {
		size += tables.Size()
	}
	return size
}

// All yields every table, with its level.
func (v *Version) All() iter.Seq2[int, *table.Meta] {
	return func(yield func(int, *table.Meta) bool) {
		for level, tables := range v.Levels {
			for _, t := range tables {
				if !yield(level, t) {
					return
				}
			}
		}
	}
}

// Runs splits the tables into sorted runs, newest first: each table of L0 is
// a run, and so is each other level.
func (v *Version) Runs() (runs []Level) {
	for i := range v.Levels[0] {
		runs = append(runs, v.Levels[0][i:i+1])
	}
	for _, tables := range v.Levels[1:] {
		if len(tables) > 0 {
			runs = append(runs, tables)
		}
	}
	return runs
}
