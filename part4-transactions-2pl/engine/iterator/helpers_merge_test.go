package iterator_test

import "example.com/terrace/part4-transactions-2pl/engine/iterator"

// merge merges iterators in the order of their internal keys.
func merge(children ...iterator.Iterator) iterator.Iterator {
	return iterator.Merge(children...)
}
