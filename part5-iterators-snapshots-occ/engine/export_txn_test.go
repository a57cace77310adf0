package engine

// LeaveRoomFor makes a transaction's empty buffer count as nearly full. It exists only
// for the tests, since really filling the buffer would be slow.
func (t *LockingTxn) LeaveRoomFor(bytes int) {
	t.buffer.size = MaxBatchSize - bytes
}
