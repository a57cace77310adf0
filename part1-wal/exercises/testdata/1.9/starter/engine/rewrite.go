package engine

// RewriteLog replaces the log by one that holds a PUT for each live key, and
// nothing else. If it fails, the DB takes no more writes.
func (db *DB) RewriteLog() error {
	panic("exercise 1.9: write DB.RewriteLog")
}
