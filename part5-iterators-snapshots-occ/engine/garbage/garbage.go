// Package garbage estimates how much of the tables' space is wasted.
//
// A put or delete does not remove the key's older version. It only hides it. The
// hidden version is garbage, and so is the tombstone itself:
//
//	L1   apple@9 DELETE        this table's Garbage is about 1 MB
//	L2   apple@2 PUT 1 MB
//
// Garbage is counted for the table that hides it, because it is that table which has
// to be compacted to free it. Package compaction decides when that is worth doing.
package garbage

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// HiddenBy estimates how many bytes a new version of key would hide in older tables.
// Only the key's newest version counts. Any others are hidden already.
func HiddenBy(key []byte, older *version.Version, tables *table.Cache) table.Estimate {
	// unsure lists the tables that may have the key, but have not been searched for it.
	var unsure []*table.Reader

	for _, meta := range older.Covering(key) {
		reader, err := tables.Reader(meta)
		if err != nil {
			return table.Estimate{MayExist: true} // A table that cannot be read rules nothing out.
		}
		estimate := reader.Estimate(key)
		if estimate.Bytes > 0 {
			if anyHasKey(unsure, key) {
				estimate.Bytes = 0 // A newer table hides this version, and has counted it.
			}
			return estimate
		}
		if estimate.MayExist {
			unsure = append(unsure, reader)
		}
	}
	return table.Estimate{MayExist: len(unsure) > 0}
}

func anyHasKey(readers []*table.Reader, key []byte) bool {
	for _, reader := range readers {
		lookup, err := reader.Get(key, keys.Latest)
		if err == nil && lookup.Found {
			return true
		}
	}
	return false
}

// PutNeedsLookup reports whether HiddenBy can count any bytes for key. For most keys
// it cannot: they are not sampled, and there is no large entry that they could hide.
// Skipping those is an optimisation; see BenchmarkFill in package engine.
func PutNeedsLookup(key []byte, older *version.Version) bool {
	return older.HasLargeEntries || table.IsSampled(key)
}
