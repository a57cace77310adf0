package engine

// listSources describes the children of the merge, in the order in which newIterator lists them.
func (it *DBIter) listSources() []Source {
	return it.view.listSources()
}
