package iterator_test

import "example.com/terrace/part3-sstable-compaction/engine/iterator"

// merge merges iterators in the order of their internal keys.
func merge(children ...iterator.Iterator) iterator.Iterator {
	return iterator.Merge(children...)
}
