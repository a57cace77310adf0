package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// These tests compare Next with a plain statement of all its rules, on random trees.

// addRowsOfTinyTables fills some levels with tables of one key each, most of them tiny.
func (tree *randomTree) addRowsOfTinyTables() {
	for range 2 {
		level := 1 + tree.random.IntN(version.NumLevels-1)
		oneInHowManyIsNotTiny := []int{2, 4, 30}[tree.random.IntN(3)]
		tree.Levels[level] = nil
		for letter := range 1 + tree.random.IntN(26) {
			meta := tree.addTable(level, letter, letter)
			meta.Size = tree.unit * min(3, 1+tree.random.Int64N(12))
			if tree.random.IntN(oneInHowManyIsNotTiny) == 0 {
				meta.Size = tree.policy.TableSize / 16
			}
		}
	}
}

// jobForTinyTables tries every row of four tables or more: the first rows first, and of
// those the longest first.
func (tree *randomTree) jobForTinyTables() *compaction.Job {
	for level := 1; level < version.NumLevels; level++ {
		tables := tree.Levels[level]
		for start := range tables {
			for end := len(tables); end >= start+4; end-- {
				if tree.areTinyAndFit(tables[start:end]) {
					job := &compaction.Job{Output: level, Below: tree.Below(level), Reason: compaction.TinyTables}
					job.Inputs.Levels[level] = tables[start:end]
					return job
				}
			}
		}
	}
	return nil
}

func (tree *randomTree) areTinyAndFit(row version.Level) bool {
	for _, meta := range row {
		if meta.Size >= tree.policy.TableSize/16 {
			return false
		}
	}
	return row.Size() <= tree.policy.TableSize
}

// mayBeAMove reports whether a job is of a kind that may move, and no two of its inputs overlap.
func mayBeAMove(job *compaction.Job) bool {
	if job.Reason != compaction.LevelFull && job.Reason != compaction.SlowReads {
		return false
	}
	for _, a := range job.Inputs.All() {
		for _, b := range job.Inputs.All() {
			if a != b && a.Covers(b.Smallest) {
				return false
			}
		}
	}
	return len(job.Inputs.Levels[job.Output]) == 0
}

// requireRightJob asks for a job with read costs on both sides of what L0's job costs.
func (tree *randomTree) requireRightJob(t *testing.T) {
	t.Helper()
	want := tree.jobForTinyTables()
	if want == nil {
		want = tree.jobWithHighestScore()
	}
	forReaders := tree.policy.MergeLevel(tree.Version, 0)
	price := int64(jobOverhead)
	if forReaders != nil {
		forReaders.Reason = compaction.SlowReads
		price += forReaders.Inputs.Size()
	}

	for _, cost := range []int64{price - 1, price} {
		if want == nil && cost == price {
			want = forReaders
		}
		got := tree.requireNext(t, compaction.ReaderStats{L0Cost: cost}, want)
		if got != nil {
			require.Equal(t, mayBeAMove(got), got.Move, "whether this is a move: %s\nin this tree: %s", summarize(got), tree)
		}
	}
}

func TestTheRightJobIsDueAndMovesIfItCanInTreesOfManyShapes(t *testing.T) {
	forRandomTrees(func(tree *randomTree) {
		switch tree.random.IntN(4) {
		case 0:
			tree.addGarbage()
		case 1:
			tree.addGarbage()
			tree.addRowsOfTinyTables()
		case 2:
			tree.Levels[1] = nil
		}
		tree.requireRightJob(t)
	})
}

func TestARowOfTinyTablesEndsAtTheFirstThatDoesNotFit(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = tinyTables(26, 5)
	v.Levels[1][0].Size = 4
	v.Levels[1][21].Size = 1

	require.Equal(t, v.Levels[1][:20], nextJob(t, v).Inputs.Levels[1], "twenty tables have 99 bytes, and the job must not reach over the next for one of 1 byte")
}
