package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// writeMemtable writes a memtable as one durable table, which will lie on top of
// the tables in older. If the memtable is empty, it writes no table.
func (s *tableStore) writeMemtable(mem *memtable.Memtable, older *version.Version) (version.Level, error) {
	entries := mem.NewIterator()
	entries.First()
	if !entries.Valid() {
		return nil, nil
	}

	number := s.dir.newFileNumber()
	file, err := s.dir.fs.Create(s.dir.pathOf(filename.Table(number)))
	if err != nil {
		return nil, err
	}
	writer := table.NewWriter(file, number)
	for entries.Valid() {
		writer.Add(entries.Key(), entries.Value())
		entries.Next()
	}
	meta, err := writer.Finish()
	if err != nil {
		return nil, err
	}
	s.counters.tableBytes.Add(meta.Size)

	// The table has been synced, but its name has not.
	return version.Level{meta}, s.dir.sync()
}
