package memtable

// Before returns the greatest user key below bound, or nil if there is none.
func (m *Memtable) Before(bound []byte) []byte {
	panic("exercise 5.9: write Memtable.Before")
}
