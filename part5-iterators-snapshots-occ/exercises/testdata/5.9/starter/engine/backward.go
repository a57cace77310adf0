package engine

// Backward calls visit with each key from lower up to, but not including, upper,
// greatest first, until visit returns false. A nil bound is no bound. It shows
// the database as it was at the call, and visit may keep what it is given.
func (db *DB) Backward(lower, upper []byte, visit func(key, value []byte) bool) error {
	panic("exercise 5.9: write DB.Backward")
}
