package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"

// SpaceAmplification is the bytes of all entries in tables, for each byte of
// those that hold a present value. It reads every table. With none, it is zero.
func (db *DB) SpaceAmplification() (float64, error) {
	v, err := db.acquireView()
	if err != nil {
		return 0, err
	}
	defer db.releaseView(v)

	var all, live int64
	sieve := compaction.Sieve{MayLieBelow: func([]byte) bool { return false }}
	it := db.mergeTables(v.version)
	for it.First(); it.Valid(); it.Next() {
		size := int64(len(it.Key().User) + len(it.Value()))
		all += size
		if sieve.Keep(it.Key()) {
			live += size
		}
	}
	return ratio(all, max(live, 1)), db.readError(it.Err())
}
