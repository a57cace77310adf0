package lock

import "maps"

// shrinkTable copies the lock table to a new map, if it is mostly empty.
//
// A Go map never gives memory back when its entries are deleted. Without this, one
// batch of a million keys would cost 100 MB for as long as the DB is open.
func (m *TransactionManager) shrinkTable() {
	const smallTable = 4096
	size := len(m.keyVsLocksAcquiredMap)
	wasLarge := m.peakTableSize > smallTable
	isMostlyEmpty := size < m.peakTableSize/4
	if !wasLarge || !isMostlyEmpty {
		return
	}
	smaller := make(map[string]LocksAcquired, size)
	maps.Copy(smaller, m.keyVsLocksAcquiredMap)
	m.keyVsLocksAcquiredMap = smaller
	m.peakTableSize = size
}
