package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// removeLeftovers deletes each log and table that none of the given Versions
// needs, such as the output of a compaction that a crash interrupted.
//
// Only Open and Close may call it. At any other time, a table that is in no
// Version may be one that a compaction is still writing.
//
// It ignores errors. A leftover does no harm, and the next Open tries again.
func (d *directory) removeLeftovers(versions ...*version.Version) {
	neededTables := map[uint64]bool{}
	firstNeededLog := versions[0].Log
	for _, v := range versions {
		firstNeededLog = min(firstNeededLog, v.Log)
		for _, t := range v.All() {
			neededTables[t.Number] = true
		}
	}

	names, _ := d.fs.List(d.path)
	for _, name := range names {
		number := filename.Number(name)
		isOldTable := filename.IsTable(name) && !neededTables[number]
		isOldLog := filename.IsLog(name) && number < firstNeededLog
		if isOldTable || isOldLog || filename.IsTemporary(name) {
			_ = d.fs.Remove(d.pathOf(name))
		}
	}
}
