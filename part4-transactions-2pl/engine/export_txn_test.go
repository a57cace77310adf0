package engine

// LeaveRoomFor makes a transaction's empty buffer count as nearly full. It exists only
// for the tests, since really filling the buffer would be slow.
func (t *LockingTxn) LeaveRoomFor(bytes int) {
	t.buffer.size = MaxBatchSize - bytes
}

// BufferedWrites returns the number of writes in a transaction's buffer.
func (t *LockingTxn) BufferedWrites() int {
	return len(t.buffer.bufferedWriteMap)
}

// LockCount returns the number of locks that are held. Unlike Locks, it works after Close.
func (db *DB) LockCount() int {
	return len(db.locks.Inspect().Held)
}
