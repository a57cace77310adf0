package version

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
)

// Edit is the step from one Version to the next. It is one record of the
// manifest, so it happens whole or not at all.
type Edit struct {
	Removed []uint64 // table numbers
	Added   [NumLevels]Level

	// A flush moves these two on. A compaction leaves them zero, which means "no change".
	LastSeq keys.Seq // the sequence number of the last write that was flushed
	Log     uint64   // the number of the first log that is still needed
}

// Apply returns the Version that results from an edit of v. It does not change v.
// Removing comes before adding, so an edit can move a table to another level.
func (v *Version) Apply(edit Edit) *Version {
	next := &Version{
		LastSeq: max(v.LastSeq, edit.LastSeq),
		Log:     max(v.Log, edit.Log),
	}

	isRemoved := map[uint64]bool{}
	for _, number := range edit.Removed {
		isRemoved[number] = true
	}
	for level, t := range v.All() {
		if !isRemoved[t.Number] {
			next.add(level, t)
		}
	}
	for level, tables := range edit.Added {
		for _, t := range tables {
			next.add(level, t)
		}
	}

	next.Levels[0].sortNewestFirst()
	for _, tables := range next.Levels[1:] {
		tables.SortByKey()
	}
	return next
}

// add adds a table to a Version that is still being built.
func (v *Version) add(level int, t *table.Meta) {
	v.Levels[level] = append(v.Levels[level], t)
	if t.LargeEntries > 0 {
		v.HasLargeEntries = true
	}
}
