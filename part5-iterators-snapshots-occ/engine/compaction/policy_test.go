package compaction_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestNothingIsDueInAnEmptyDatabase(t *testing.T) {
	require.Nil(t, policy.Next(&version.Version{}, noReaders))
}

func TestL0IsJudgedByItsNumberOfTables(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{sizedTable("a", "z", 1<<30), tableOf("a", "z"), tableOf("a", "z")}
	require.Nil(t, policy.Next(v, noReaders), "three tables are too few, however large they are")

	v.Levels[0] = version.Level{sizedTable("a", "z", 1), sizedTable("b", "y", 1), sizedTable("c", "x", 1), sizedTable("d", "w", 1)}
	requireJob(t, v, policy.Next(v, noReaders), "L0 a-z b-y c-x d-w", 1)
}

func TestADeeperLevelIsDueOnceItsBytesReachItsCapacity(t *testing.T) {
	capacity := int64(4 * tableSize)
	for level := 1; level < version.NumLevels-1; level++ {
		v := &version.Version{}
		v.Levels[level] = version.Level{sizedTable("a", "z", capacity-1)}
		require.Nil(t, policy.Next(v, noReaders), "L%d has room for one more byte", level)

		v.Levels[level] = version.Level{sizedTable("a", "z", capacity)}
		requireJob(t, v, policy.Next(v, noReaders), fmt.Sprintf("L%d a-z", level), level+1)
		capacity *= 10
	}
}

func TestTheLastLevelIsNeverFull(t *testing.T) {
	v := &version.Version{}
	v.Levels[6] = version.Level{sizedTable("a", "z", 1<<40)}
	require.Nil(t, policy.Next(v, noReaders), "the data of L6 has nowhere to go")

	v.Levels[0] = overlappingTables(4)
	require.Equal(t, 1, nextJob(t, v).Output, "a huge L6 must not stand in the way of a full L0")
}

func TestTheFullestLevelIsDue(t *testing.T) {
	for _, c := range []struct {
		l0Tables         int
		l1Bytes, l2Bytes int64
		fullest          int
		score            float64
	}{
		{l0Tables: 5, l1Bytes: 300, l2Bytes: 3000, fullest: 0, score: 1.25},
		{l0Tables: 7, l1Bytes: 600, l2Bytes: 5000, fullest: 0, score: 1.75},
		{l0Tables: 5, l1Bytes: 700, l2Bytes: 6000, fullest: 1, score: 1.75},
		{l0Tables: 5, l1Bytes: 600, l2Bytes: 7000, fullest: 2, score: 1.75},
		// If scores are equal, the level nearest the top goes first.
		{l0Tables: 6, l1Bytes: 600, l2Bytes: 6000, fullest: 0, score: 1.5},
		{l0Tables: 1, l1Bytes: 600, l2Bytes: 6000, fullest: 1, score: 1.5},
	} {
		v := &version.Version{}
		v.Levels[0] = overlappingTables(c.l0Tables)
		v.Levels[1] = version.Level{sizedTable("a", "z", c.l1Bytes)}
		v.Levels[2] = version.Level{sizedTable("a", "z", c.l2Bytes)}
		input := fmt.Sprintf("%d tables in L0, %d bytes of 400 in L1 and %d of 4000 in L2", c.l0Tables, c.l1Bytes, c.l2Bytes)

		job := nextJob(t, v)
		require.Equal(t, c.fullest+1, job.Output, "the Output, with %s", input)
		require.Equal(t, compaction.LevelFull, job.Reason, "the Reason, with %s", input)
		require.InDelta(t, c.score, job.Score, 0.001, "the Score, with %s", input)
	}
}

func TestTheFullestLevelIsDueInTreesOfManyShapes(t *testing.T) {
	forRandomTrees(func(tree *randomTree) {
		// One deeper level gets a table of about its capacity.
		level := 1 + tree.random.IntN(version.NumLevels-1)
		if len(tree.Levels[level]) > 0 {
			tree.Levels[level][0].Size = int64(tree.policy.Capacity(level)) / 4 * (3 + tree.random.Int64N(4))
		}
		tree.requireNext(t, noReaders, tree.fullLevelJob())
	})
}

func TestOneByteDecidesEvenInAHugeLevel(t *testing.T) {
	huge := compaction.Policy{TableSize: 1 << 30}
	capacity := int64(huge.Capacity(5))
	v := &version.Version{}
	v.Levels[5] = version.Level{sizedTable("a", "z", capacity-1)}
	require.Nil(t, huge.Next(v, noReaders), "L5 has one byte less than its %d", capacity)

	v.Levels[0] = overlappingTables(4)
	v.Levels[5][0].Size = capacity + 1
	requireJob(t, v, huge.Next(v, noReaders), "L5 a-z", 6)
}
