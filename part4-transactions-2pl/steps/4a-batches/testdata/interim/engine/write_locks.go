package engine

// lockAndCommit commits a put, a delete or a batch. Step 4c adds the locking.
func (db *DB) lockAndCommit(c *commit) error {
	return db.commits.submit(c)
}
