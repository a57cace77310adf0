package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// A scan pays for each entry that it passes over. Two things keep that cost from
// growing with the history of the keys. The scan jumps over a long run of one
// key's versions. And it reports the dead entries that it has had to pass, so
// that a flush or compaction removes them once that is the cheaper course.

// skip moves past an entry that the reader should not see.
func (it *DBIter) skip(key keys.Internal, verdict Verdict) {
	switch {
	case verdict != TooNew:
		it.noteDeadEntry(key)
		it.skipper.towards(it.entries, beforeAllWrites) // the key is settled
	case it.ownUpTo != 0 && key.Seq() > it.ownUpTo:
		it.skipper.towards(it.entries, it.ownUpTo)
	default:
		it.skipper.towards(it.entries, it.view.moment)
	}
}

// Every version is newer than this moment, so to skip towards it is to leave the key.
const beforeAllWrites keys.Seq = 0

// stepsBeforeSeek is about how many steps cost as much as one Seek.
const stepsBeforeSeek = 16

// A skipper steps through the versions of a key, and seeks if there are many.
type skipper struct {
	key   []byte
	steps int // how many versions of key it has stepped over in a row
}

// towards moves on from the current entry. It may pass all further versions of
// that key which are newer than moment.
func (s *skipper) towards(entries iterator.Iterator, moment keys.Seq) {
	key := entries.Key().User
	if !bytes.Equal(key, s.key) {
		s.key = append(s.key[:0], key...)
		s.steps = 0
	}
	s.steps++
	if s.steps < stepsBeforeSeek {
		entries.Next()
		return
	}
	s.steps = 0
	entries.Seek(keys.At(s.key, moment))
}

// deadSampleRate is a prime, so that it does not fall in step with the data.
const deadSampleRate = 509

// noteDeadEntry counts a tombstone or a shadowed version. One in deadSampleRate
// stands for them all, and is charged to the place of its key's newest version:
// to be rid of the dead entries, that is the place to flush or compact.
func (it *DBIter) noteDeadEntry(key keys.Internal) {
	db := it.db
	if db.counters.deadEntries.Add(1)%deadSampleRate != 0 {
		return
	}
	var place Probe
	newest, err := db.find(it.view, key.User, func(p Probe) { place = p })
	if err != nil || !newest.Found {
		return
	}
	size := len(key.User)
	if !it.view.version.HasLargeEntries { // to ask for a large value would read it
		size += len(it.entries.Value())
	}
	waste := deadSampleRate * compaction.DeadEntryWaste(size)

	db.change(func() {
		// An old iterator may be reading places that have been replaced since.
		switch {
		case place.Table != nil && it.view.version == db.versions.Current():
			db.waste.scansInTable[place.Table.Number] += waste
		case place.Table == nil && !place.Immutable && it.view.mem == db.mem:
			db.waste.scansInMemtable += waste
		}
	})
}
