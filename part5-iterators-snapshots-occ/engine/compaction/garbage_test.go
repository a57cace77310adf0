package compaction_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// hiding returns a full table that has the given Garbage.
func hiding(smallest, largest string, garbage int64) *table.Meta {
	meta := tableOf(smallest, largest)
	meta.Garbage = garbage
	return meta
}

// The tables have 525 bytes. If 150 are garbage, then 375 are live, and 25 + 375/3 = 150 are allowed.
func TestGarbageIsDueOnceItIsMuchAgainstTheLiveData(t *testing.T) {
	v := &version.Version{}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "f"), sizedTable("g", "z", 225)}

	v.Levels[1] = version.Level{hiding("a", "f", 149)}
	require.Nil(t, policy.Next(v, noReaders), "149 bytes of garbage may stay beside 376 of live data")

	v.Levels[1] = version.Level{hiding("a", "f", 150)}
	job := policy.Next(v, noReaders)
	requireJob(t, v, job, "L1 a-f; L2 a-b c-f", 2)
	require.Equal(t, compaction.TooMuchGarbage, job.Reason)
	require.InDelta(t, 1, job.Score, 0.001, "the Score of 150 bytes of garbage, where 150 are allowed")
}

func TestTheGarbageOfAllLevelsIsAddedUp(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{hiding("a", "b", 30)}
	v.Levels[1] = version.Level{hiding("c", "d", 30), hiding("e", "f", 30)}
	v.Levels[6] = version.Level{hiding("g", "h", 160)}

	require.InDelta(t, 250.0/75, nextJob(t, v).Score, 0.001, "the Score of 250 bytes of garbage beside 150 of live data")
}

func TestGarbageThatIsEstimatedTooHighLeavesNoLiveData(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{hiding("a", "f", 1000)}
	require.InDelta(t, 1000.0/25, nextJob(t, v).Score, 0.001, "the live data must count as 0 bytes, and not as -900")

	smallest := compaction.Policy{TableSize: 3}
	v.Levels[1] = nil
	v.Levels[6] = version.Level{hiding("a", "f", 1000)}
	job := smallest.Next(v, noReaders)
	require.NotNil(t, job, "a compaction must be due")
	require.InDelta(t, 1000, job.Score, 0.001, "one byte of garbage is allowed even if a quarter of TableSize is 0")
}

// L0 and L3 have 900 bytes together. So 300 of garbage score 1.33, and 375 score 1.875.
func TestTheHigherScoreWinsBetweenGarbageAndAFullLevel(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = overlappingTables(6)
	v.Levels[3] = version.Level{hiding("a", "b", 300), sizedTable("c", "d", 200)}
	require.Equal(t, compaction.LevelFull, nextJob(t, v).Reason, "L0 scores 1.5, and the garbage 1.33")

	v.Levels[3][0].Garbage = 375
	require.Equal(t, compaction.TooMuchGarbage, nextJob(t, v).Reason, "L0 scores 1.5, and the garbage 1.875")

	v.Levels[3] = version.Level{hiding("a", "b", 300), sizedTable("c", "d", 125)}
	require.Equal(t, compaction.LevelFull, nextJob(t, v).Reason, "both score 1.5, and then the full level goes first")
}

// The three jobs free 160 bytes for 400, 120 for 200, and 50 for 100.
func TestTheGarbageThatIsCheapestToFreeGoesFirst(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{hiding("a", "f", 160), hiding("g", "n", 120), hiding("x", "z", 50)}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "f"), tableOf("g", "n")}

	requireJob(t, v, policy.Next(v, noReaders), "L1 g-n; L2 g-n", 2)
}

func TestOfGarbageThatIsEquallyCheapTheFirstGoes(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{tableOf("a", "b"), hiding("c", "d", 90), hiding("e", "f", 90)}

	requireJob(t, v, policy.Next(v, noReaders), "L1 c-d", 1)
}

func TestGarbageGoesToTheNearestLevelWithItsKeysOrIsDroppedInPlace(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{hiding("a", "f", 500)}
	v.Levels[2] = version.Level{tableOf("x", "z")}
	requireNext := func(inputs string, output int) {
		t.Helper()
		job := policy.Next(v, noReaders)
		requireJob(t, v, job, inputs, output)
		require.False(t, job.Move, "a trivial move would free nothing")
	}
	requireNext("L1 a-f", 1)

	v.Levels[6] = version.Level{tableOf("f", "g")}
	requireNext("L1 a-f; L6 f-g", 6)

	v.Levels[3] = version.Level{tableOf("a", "a"), tableOf("c", "d"), tableOf("g", "h")}
	requireNext("L1 a-f; L3 a-a c-d", 3)
}

func TestGarbageInL0TakesAllOfL0ToL1(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("m", "p"), hiding("a", "f", 500)}
	v.Levels[2] = version.Level{tableOf("a", "f")}

	job := policy.Next(v, noReaders)
	requireJob(t, v, job, "L0 m-p a-f", 1)
	require.False(t, job.Move, "a trivial move would free nothing")
}

// addGarbage gives about a third of the tables some garbage. In some trees that is far
// less than their sizes, and in others far more.
func (tree *randomTree) addGarbage() {
	most := []int64{20, 60, 200}[tree.random.IntN(3)]
	for _, meta := range tree.All() {
		if tree.random.IntN(3) == 0 {
			meta.Garbage = tree.unit * (1 + tree.random.Int64N(most))
		}
	}
}

// jobTowardsGarbage returns the job that takes one table towards what it hides.
func (tree *randomTree) jobTowardsGarbage(level int, meta *table.Meta) *compaction.Job {
	if level == 0 {
		return tree.policy.MergeLevel(tree.Version, 0)
	}
	job := &compaction.Job{Output: level}
	for deeper := version.NumLevels - 1; deeper > level; deeper-- {
		if len(tree.Levels[deeper].Overlapping(meta.Smallest, meta.Largest)) > 0 {
			job.Output = deeper
		}
	}
	job.Inputs.Levels[job.Output] = tree.Levels[job.Output].Overlapping(meta.Smallest, meta.Largest)
	job.Inputs.Levels[level] = version.Level{meta}
	job.Below = tree.Below(job.Output)
	return job
}

// jobWithHighestScore returns the job for garbage or for a full level, or nil if neither is due.
func (tree *randomTree) jobWithHighestScore() *compaction.Job {
	var garbage int64
	var jobs []*compaction.Job
	var gains []float64
	for level, meta := range tree.All() {
		garbage += meta.Garbage
		job := tree.jobTowardsGarbage(level, meta)
		jobs = append(jobs, job)
		gains = append(gains, float64(meta.Garbage)/float64(job.Inputs.Size()))
	}
	score := float64(garbage) / float64(tree.policy.TableSize/4+max(0, tree.Size()-garbage)/3)

	rival := tree.fullLevelJob()
	if score < 1 || (rival != nil && rival.Score >= score) {
		return rival
	}
	best := jobs[slices.Index(gains, slices.Max(gains))]
	best.Reason = compaction.TooMuchGarbage
	best.Score = score
	return best
}

func TestTheRightGarbageIsDueInTreesOfManyShapes(t *testing.T) {
	forRandomTrees(func(tree *randomTree) {
		tree.addGarbage()
		tree.requireNext(t, noReaders, tree.jobWithHighestScore())
	})
}

func TestGarbageIsFreedThoughEveryJobFreesLessThanItReads(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{hiding("a", "a", 1)}
	v.Levels[6] = version.Level{sizedTable("a", "a", 1000)}
	for _, meta := range separateTables(26)[1:] {
		meta.Garbage = 45
		v.Levels[5] = append(v.Levels[5], meta)
	}

	requireJob(t, v, policy.Next(v, noReaders), "L5 b-b", 5)
}
