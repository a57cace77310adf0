package memtable

// Estimate returns about how many entries have a user key from lower up to,
// but not including, upper. Each version counts. It takes no lock.
func (m *Memtable) Estimate(lower, upper []byte) int {
	panic("exercise 2.8: write Memtable.Estimate")
}
