package engine

import "slices"

// openIterators is a transaction's iterators, which end when it does.
type openIterators []*DBIter

func (open *openIterators) add(it *DBIter) *DBIter {
	if len(*open) == cap(*open) { // before growing, forget those that were closed
		*open = slices.DeleteFunc(*open, func(it *DBIter) bool { return it.entries == nil })
	}
	*open = append(*open, it)
	return it
}

func (open *openIterators) close(reason error) {
	for _, it := range *open {
		it.close(reason)
	}
	*open = nil
}
