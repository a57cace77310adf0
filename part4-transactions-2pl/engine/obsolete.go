package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// removeTables deletes tables that no version has any more.
func (db *DB) removeTables(numbers []uint64) {
	for _, number := range numbers {
		db.tables.Forget(number)
		db.remove(filename.Table(number))
	}
}

// remove deletes a file that is no longer needed, unless the DB has failed or
// is closing. If a file stays, the next Open deletes it; for the same reason the
// directory is not synced.
func (db *DB) remove(name string) {
	db.removeMu.Lock()
	defer db.removeMu.Unlock()
	if db.writable() == nil {
		_ = db.opts.FS.Remove(db.path(name))
	}
}

// removeLeftovers deletes each log and table that none of the versions needs,
// such as the output of a compaction that was cut short. Only Open and Close
// may call it: at other times, such a table may be about to be needed.
func (db *DB) removeLeftovers(versions ...*version.Version) {
	neededTables := map[uint64]bool{}
	firstNeededLog := versions[0].Log
	for _, v := range versions {
		firstNeededLog = min(firstNeededLog, v.Log)
		for _, t := range v.All() {
			neededTables[t.Number] = true
		}
	}

	names, _ := db.opts.FS.List(db.dir)
	for _, name := range names {
		number := filename.Number(name)
		leftover := false
		switch name {
		case filename.Table(number):
			leftover = !neededTables[number]
		case filename.Log(number):
			leftover = number < firstNeededLog
		case filename.Log(number) + ".tmp", filename.Manifest + ".tmp":
			leftover = true
		}
		if leftover {
			_ = db.opts.FS.Remove(db.path(name))
		}
	}
}
