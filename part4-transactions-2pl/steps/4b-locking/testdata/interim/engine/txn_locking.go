package engine

// Commit makes all the writes take effect together, as durably as a Put.
// Whatever it returns, the transaction is over and its locks are released.
func (t *LockingTxn) Commit() error {
	// The locks are released last, when the writes are visible. Any sooner, and the
	// next transaction to lock one of our keys would read its old value.
	defer t.end(ErrTxnDone)

	if err := t.checkUsable(); err != nil {
		return err
	}
	writes := t.buffer.writes()
	if len(writes) == 0 {
		return nil
	}
	return t.db.commits.submit(t.db.newCommit(writes, WriteOptions{}))
}

// checkUsable returns the reason why the transaction cannot go on, or nil if it can.
func (t *LockingTxn) checkUsable() error {
	if err := t.db.status.checkOpen(); err != nil {
		return err
	}
	return t.endErr
}
