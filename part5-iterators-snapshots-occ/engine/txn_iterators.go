package engine

import "slices"

// txnIterators is the list of a transaction's iterators. They end when it ends.
type txnIterators struct {
	list []*DBIter
}

// add adds an iterator to the list.
func (s *txnIterators) add(it *DBIter) {
	// A long transaction may open and close a million iterators. So each time the
	// list is about to grow, we first drop those that have been closed.
	if len(s.list) == cap(s.list) {
		s.list = slices.DeleteFunc(s.list, isReleased)
	}
	s.list = append(s.list, it)
}

// isReleased reports whether an iterator has been closed or released.
func isReleased(it *DBIter) bool {
	return it.entries == nil
}

// releaseAll ends every iterator. The next move of each fails with reason.
func (s *txnIterators) releaseAll(reason error) {
	for _, it := range s.list {
		it.release(reason)
	}
	s.list = nil
}
