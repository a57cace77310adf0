package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/compaction"
)

// readerStats returns what the compaction policy needs to know about readers.
func (t *tree) readerStats() compaction.ReaderStats {
	return compaction.ReaderStats{} // Reads report no costs before step 3m.
}
