package iterator_test

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// merge merges iterators in the order of their internal keys.
func merge(children ...iterator.Iterator) iterator.Iterator {
	return iterator.Merge(keys.Compare, children...)
}
