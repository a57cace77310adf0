package engine

import "bytes"

// Backward calls visit with each key from lower up to, but not including, upper,
// greatest first, until visit returns false. A nil bound is no bound. It shows
// the database as it was at the call, and visit may keep what it is given.
func (db *DB) Backward(lower, upper []byte, visit func(key, value []byte) bool) error {
	v, err := db.acquireView()
	if err != nil {
		return err
	}
	defer db.releaseView(v)
	key := upper
	if key == nil {
		key = bytes.Repeat([]byte{0xff}, MaxKeySize+1) // above every key
	}
	for {
		key, err = db.keyBefore(v, key)
		if err != nil || key == nil || bytes.Compare(key, lower) < 0 {
			return db.readError(err)
		}
		found, err := db.find(v, key, func(Probe) {})
		if err != nil {
			return err
		}
		if found.Found && !found.Entry.Key.IsTombstone() && !visit(bytes.Clone(key), bytes.Clone(found.Entry.Value)) {
			return nil
		}
	}
}

// keyBefore returns the greatest key below bound that has any version at all.
func (db *DB) keyBefore(v view, bound []byte) (greatest []byte, err error) {
	consider := func(key []byte) {
		if bytes.Compare(key, greatest) > 0 {
			greatest = key
		}
	}
	for _, mem := range v.memtables() {
		consider(mem.Before(bound))
	}
	for _, run := range v.version.Runs() {
		key, err := db.tables.Before(run, bound)
		if err != nil {
			return nil, err
		}
		consider(key)
	}
	return greatest, nil
}
