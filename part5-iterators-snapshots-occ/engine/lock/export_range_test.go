package lock

// WatcherCount returns how many requests a release of o's locks will try again.
func (o *Owner) WatcherCount() int {
	return len(o.watchers)
}

// RangeRecordCount returns how many scanners, writers and waiting ranges the
// manager has on record.
func (m *TransactionManager) RangeRecordCount() int {
	return len(m.scanners) + len(m.writers) + m.arrivals.rangeCount
}
