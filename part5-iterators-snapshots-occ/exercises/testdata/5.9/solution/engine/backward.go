package engine

import "bytes"

// Backward calls visit with each key from lower up to, but not including, upper,
// greatest first, until visit returns false. A nil bound is no bound. It shows
// the database as it was at the call, and visit may keep what it is given.
func (db *DB) Backward(lower, upper []byte, visit func(key, value []byte) bool) error {
	view, err := db.tree.acquireView()
	if err != nil {
		return err
	}
	defer db.releaseView(view)

	bound := upper
	if bound == nil {
		bound = bytes.Repeat([]byte{0xff}, MaxKeySize+1) // This sorts after every key.
	}
	for {
		key, err := db.keyBefore(view, bound)
		if err != nil {
			return err
		}
		if key == nil || bytes.Compare(key, lower) < 0 {
			return nil
		}
		bound = key

		// The key may be deleted, or all its versions may be too new for the view.
		newest, err := db.find(view, key, ignoreProbe)
		if err != nil {
			return err
		}
		if !newest.Found || newest.Entry.Key.IsTombstone() {
			continue
		}

		wantsMore := visit(bytes.Clone(key), bytes.Clone(newest.Entry.Value))
		if !wantsMore {
			return nil
		}
	}
}

// keyBefore returns the greatest key below bound that has any version at all, or
// nil if there is none.
func (db *DB) keyBefore(view readView, bound []byte) ([]byte, error) {
	var greatest []byte
	for _, mem := range view.memtables() {
		key := mem.Before(bound)
		greatest = greaterKey(greatest, key)
	}
	for _, run := range view.version.Runs() {
		key, err := db.tables.cache.Before(run, bound)
		if err != nil {
			return nil, db.status.readError(err)
		}
		greatest = greaterKey(greatest, key)
	}
	return greatest, nil
}

// greaterKey returns the key that sorts later. Every key sorts after nil.
func greaterKey(a, b []byte) []byte {
	if bytes.Compare(a, b) > 0 {
		return a
	}
	return b
}
