package memtable

// LinksLoadedBy runs work, and counts how often it loads a link of any skip list.
// It exists only for the tests.
func LinksLoadedBy(work func()) int {
	loads := 0
	beforeLoad = func() { loads++ }
	defer func() { beforeLoad = nil }()
	work()
	return loads
}
