package engine

import (
	"math"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/garbage"
	"example.com/terrace/part3-sstable-compaction/engine/iterator"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// writeMemtable writes a memtable as one table, which will lie on top of the
// tables in older. If no entry is worth keeping, it writes no table.
func (s *tableStore) writeMemtable(mem *memtable.Memtable, older *version.Version) (version.Level, error) {
	const noSizeLimit = math.MaxInt64
	return s.writeTables(mem.NewIterator(), older, noSizeLimit)
}

// writeTables copies the entries that are worth keeping into new, durable tables
// of about tableSize bytes each. These will lie on top of the tables in older.
func (s *tableStore) writeTables(entries iterator.Iterator, older *version.Version, tableSize int64) (version.Level, error) {
	in := &keptEntries{Iterator: entries, trace: s.trace}
	in.retention.MayLieBelow = func(key []byte) bool {
		return s.mayHaveKey(older, key)
	}

	var tables version.Level
	in.First()
	for in.Valid() {
		// We stop if the DB is closing, so that Close need not wait for a long compaction.
		if err := s.status.checkWritable(); err != nil {
			return nil, err
		}
		meta, err := s.writeOneTable(in, older, tableSize)
		if err != nil {
			return nil, err
		}
		tables = append(tables, meta)
	}

	// The loop also ends if an input cannot be read. The new tables then lack the
	// rest of the entries, and must not replace the old ones.
	if err := in.Err(); err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return nil, nil
	}
	// Each table has been synced, but its name has not.
	return tables, s.dir.sync()
}

// mayHaveKey returns false only if it is certain that no table of v has a version of key.
func (s *tableStore) mayHaveKey(v *version.Version, key []byte) bool {
	// If MayExist is false, the key is certainly absent. That part is no guess.
	return garbage.HiddenBy(key, v, s.cache).MayExist
}

// writeOneTable copies entries into a new table, until it is full or they run out.
func (s *tableStore) writeOneTable(in *keptEntries, older *version.Version, tableSize int64) (*table.Meta, error) {
	number := s.dir.newFileNumber()
	file, err := s.dir.fs.Create(s.dir.pathOf(filename.Table(number)))
	if err != nil {
		return nil, err
	}
	writer := table.NewWriter(file, number)
	counter := garbage.Counter{Tables: s.cache, Older: older}

	for in.Valid() && writer.Size() < tableSize {
		key := in.Key()
		value := in.Value()
		writer.Add(key, value)
		counter.Add(key, value)
		in.Next()
	}

	meta, err := writer.Finish()
	if err != nil {
		return nil, err
	}
	counter.RecordIn(meta)
	s.counters.tableBytes.Add(meta.Size)
	return meta, nil
}

// keptEntries wraps an iterator, so that First and Next stop only at entries that are
// worth keeping.
type keptEntries struct {
	iterator.Iterator
	retention compaction.Retention
	trace     tracer
}

// First moves to the first entry that is kept.
func (k *keptEntries) First() {
	k.Iterator.First()
	k.skipDropped()
}

// Next moves to the next entry that is kept.
func (k *keptEntries) Next() {
	k.Iterator.Next()
	k.skipDropped()
}

// skipDropped moves on until it is at an entry that is kept, or at the end. It reports
// each entry that it passes to the trace.
func (k *keptEntries) skipDropped() {
	for k.Valid() && !k.retention.Keep(k.Key()) {
		k.trace.dropped(k.Iterator)
		k.Iterator.Next()
	}
}
