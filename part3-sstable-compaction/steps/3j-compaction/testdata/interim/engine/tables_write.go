package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// mayHaveKey returns false only if it is certain that no table of v has a version of key.
func (s *tableStore) mayHaveKey(v *version.Version, key []byte) bool {
	for range v.Covering(key) {
		return true
	}
	return false
}

// writeOneTable copies entries into a new table, until it is full or they run out.
func (s *tableStore) writeOneTable(in *keptEntries, older *version.Version, tableSize int64) (*table.Meta, error) {
	number := s.dir.newFileNumber()
	file, err := s.dir.fs.Create(s.dir.pathOf(filename.Table(number)))
	if err != nil {
		return nil, err
	}
	writer := table.NewWriter(file, number)

	for in.Valid() && writer.Size() < tableSize {
		key := in.Key()
		value := in.Value()
		writer.Add(key, value)
		in.Next()
	}

	meta, err := writer.Finish()
	if err != nil {
		return nil, err
	}
	s.counters.tableBytes.Add(meta.Size)
	return meta, nil
}
