// Package version keeps track of which tables make up the database.
//
// Tables are arranged in levels:
//
//	L0  [c──m] [a────z] [f─k]      flushed memtables, newest first; they overlap
//	L1  [a──f] [g──p] [q──z]       in key order; no two overlap
//	L2  [a─c] [d─h] [i─n] [o─z]    the same, with ten times the capacity
//
// Invariant: of two entries for one key, the newer is in a level nearer the top, or
// in a newer table of L0. So a read goes down, and stops at the first that it finds.
//
// A Version, as in LevelDB, is one such arrangement of tables. It has nothing to do
// with the versions of a key. A Version never changes. A flush or compaction makes
// an Edit, which gives the next Version. The manifest is a log of those edits.
package version

import (
	"iter"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

// NumLevels is the number of levels, including L0.
const NumLevels = 7

// Version is the set of tables at one time.
type Version struct {
	Levels [NumLevels]Level

	// LastSeq is the sequence number up to which all writes have been flushed.
	LastSeq keys.Seq
	// Log is the number of the first log that has later writes. Older logs are not needed.
	Log uint64

	// HasLargeEntries says that some table is known to hold a very large value; see
	// table/large.go.
	HasLargeEntries bool
}

// Covering yields each table whose key range includes key, with its level. They come
// newest first, which is the order in which a read has to try them.
func (v *Version) Covering(key []byte) iter.Seq2[int, *table.Meta] {
	return func(yield func(int, *table.Meta) bool) {
		for level, candidates := range v.Levels {
			// Any table of L0 may have the key. In another level, only one table can.
			if level > 0 {
				candidates = candidates.Overlapping(key, key)
			}
			for _, t := range candidates {
				if !t.Covers(key) {
					continue
				}
				if !yield(level, t) {
					return
				}
			}
		}
	}
}

// All yields every table, with its level, from L0 down.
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

// Runs splits the tables into sorted runs, newest first. The tables within a run are
// in key order and do not overlap. So each table of L0 is a run by itself, and each
// other level is one run.
func (v *Version) Runs() []Level {
	var runs []Level
	for _, t := range v.Levels[0] {
		runs = append(runs, Level{t})
	}
	for _, tables := range v.Levels[1:] {
		if len(tables) > 0 {
			runs = append(runs, tables)
		}
	}
	return runs
}

// Below returns a Version with only the levels that are deeper than the given one.
func (v *Version) Below(level int) *Version {
	below := &Version{HasLargeEntries: v.HasLargeEntries}
	for deeper := level + 1; deeper < NumLevels; deeper++ {
		below.Levels[deeper] = v.Levels[deeper]
	}
	return below
}

// Size is the number of bytes in all the tables.
func (v *Version) Size() int64 {
	var size int64
	for _, tables := range v.Levels {
		size += tables.Size()
	}
	return size
}
