package engine

// ReleaseWith ends an iterator as the end of a transaction does. It exists only for the tests.
func (it *DBIter) ReleaseWith(reason error) {
	it.release(reason)
}
