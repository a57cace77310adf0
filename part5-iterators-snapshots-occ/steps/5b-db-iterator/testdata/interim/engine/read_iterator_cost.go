package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// countDeadEntry counts the current entry, which is dead: it is a tombstone, or a
// newer version hides it.
func (it *DBIter) countDeadEntry(key keys.Internal) {
	it.db.counters.deadEntries.Add(1)
}
