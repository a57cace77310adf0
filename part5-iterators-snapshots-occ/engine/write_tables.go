package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// writeTables copies the entries that are worth keeping into new, durable tables
// of about the given size. They will lie on top of the tables in below.
func (db *DB) writeTables(in iterator.Iterator, below *version.Version, size int64) (tables version.Level, err error) {
	var sieve compaction.Sieve
	sieve.MayLieBelow = func(key []byte) bool {
		_, mayExist := db.bytesHiddenBy(key, below)
		return mayExist
	}
	// A snapshot that is taken from now on is newer than all the input.
	sieve.Snapshots = db.snapshotMoments()
	sift := func() {
		for in.Valid() && !sieve.Keep(in.Key()) {
			in.Next()
		}
	}
	in.First()
	sift()
	for in.Valid() {
		if err := db.writable(); err != nil {
			return nil, err // do not keep Close waiting for a long compaction
		}
		number := db.lastFile.Add(1)
		file, err := db.opts.FS.Create(db.path(filename.Table(number)))
		if err != nil {
			return nil, err
		}
		w := table.NewWriter(file, number)
		garbage := garbageCounter{db: db, below: below, snapshots: sieve.Snapshots}
		// One key's versions stay in one table. Apart, the newer could be
		// compacted to a level below the older, and reads would find the older.
		for in.Valid() && (w.Size() < size || w.EndsWith(in.Key().User)) {
			key := in.Key()
			value := in.Value()
			w.Add(key, value)
			garbage.add(key, value)
			in.Next()
			sift()
		}
		meta, err := w.Finish()
		if err != nil {
			return nil, err
		}
		garbage.recordIn(meta)
		tables = append(tables, meta)
		db.counters.tableBytes.Add(meta.Size)
	}
	// An input that could not be read has not ended. Taking the tables so far
	// for the whole result would lose all the rest.
	if in.Err() != nil || len(tables) == 0 {
		return nil, in.Err()
	}
	return tables, db.opts.FS.SyncDir(db.dir)
}
