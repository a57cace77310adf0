package commands

import (
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/view"
)

func (s *Session) levelsOf(layout engine.Layout, axis keyAxis) view.Levels {
	return view.Levels{
		MemtableBytes:  layout.MemtableBytes,
		ImmutableBytes: layout.ImmutableBytes,
		Tables:         axis.place(tableInfos(layout.Levels)),
		Capacity:       make([]int64, version.NumLevels),
		Keys:           axis.length,
		Damage:         axis.damage,
	}
}
