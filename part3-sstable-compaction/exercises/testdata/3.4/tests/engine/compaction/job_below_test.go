package compaction

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

func TestAJobLooksAtEveryLevelBelowItsOutputAndAtNoOther(t *testing.T) {
	var v version.Version
	for level := range v.Levels {
		only := &table.Meta{Number: uint64(level + 1), Size: 1, Smallest: []byte("a"), Largest: []byte("z")}
		v.Levels[level] = version.Level{only}
	}

	for output := 1; output < version.NumLevels; output++ {
		job := Policy{TableSize: 1000}.MergeLevel(&v, output-1)
		for level, tables := range job.Below.Levels {
			require.Equal(t, level > output, len(tables) > 0, "whether a job that writes to L%d counts L%d as below it", output, level)
		}
	}
}
