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

// HiddenBy estimates how many bytes a write to key would hide in older tables. Read
// table/estimate.go first. It explains why the estimate is zero for most keys.
//
// We ask the tables from the newest to the oldest. Most give no size, and say only that
// the key may be there. For example:
//
//	new  apple is being written; how much does it hide?
//	L1   apple may be here, says the Bloom filter
//	L2   apple is here, and has 1 MB, says the index
//
// If L1 really has apple, then L1 hides the megabyte already, and the new write does not.
// If L1's filter was wrong, the new write does hide it. So when a table gives a size, we
// go back and search the tables that have said "may be here".
func HiddenBy(key []byte, older *version.Version, tables *table.Cache) table.Estimate {
	var saidMaybe []*table.Reader
	for _, meta := range older.Covering(key) {
		reader, err := tables.Reader(meta)
		if err != nil {
			return table.Estimate{MayExist: true} // A table that cannot be read rules nothing out.
		}
		estimate := reader.Estimate(key)
		gaveSize := estimate.Bytes > 0
		if gaveSize {
			if anyHasKey(saidMaybe, key) {
				estimate.Bytes = 0 // It is hidden already.
			}
			return estimate
		}
		if estimate.MayExist {
			saidMaybe = append(saidMaybe, reader)
		}
	}
	return table.Estimate{MayExist: len(saidMaybe) > 0}
}

// anyHasKey searches the tables, and reports whether it has found a version of key.
func anyHasKey(readers []*table.Reader, key []byte) bool {
	for _, reader := range readers {
		lookup, err := reader.Get(key, keys.Latest)
		if err == nil && lookup.Found {
			return true
		}
	}
	return false
}

// PutNeedsLookup reports whether it is worth calling HiddenBy for a put of key.
//
// Tables measure only large entries and a sample of the keys; see table/estimate.go.
// For any other key, HiddenBy would count nothing. Skipping those keys is an
// optimisation; see BenchmarkFill in package engine.
func PutNeedsLookup(key []byte, older *version.Version) bool {
	return older.HasLargeEntries || table.IsSampled(key)
}
