package compaction_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// A randomTree is a seeded, random Version with a policy to judge it.
type randomTree struct {
	*version.Version
	policy compaction.Policy
	random *rand.Rand

	// Every size is a multiple of unit, and a full table has 64 units. A unit is a multiple
	// of 3, so no division that the policy makes has to be rounded.
	unit int64
}

// forRandomTrees runs a check on many trees, of small and of huge tables. They have no
// garbage and no tiny tables.
func forRandomTrees(check func(tree *randomTree)) {
	for seed := range uint64(600) {
		tree := &randomTree{Version: &version.Version{}, random: rand.New(rand.NewPCG(seed, 3)), unit: 3}
		if seed%3 == 2 {
			tree.unit <<= 30
		}
		tree.policy.TableSize = 64 * tree.unit
		tree.HasLargeEntries = seed%2 == 0
		tree.addTables()
		check(tree)
	}
}

func (tree *randomTree) addTables() {
	for range tree.random.IntN(7) {
		first := tree.random.IntN(26)
		tree.addTable(0, first, first+tree.random.IntN(4))
	}
	for level := 1; level < version.NumLevels; level++ {
		if tree.random.IntN(3) == 0 {
			continue
		}
		for first := tree.random.IntN(20); first < 26; first += 1 + tree.random.IntN(8) {
			last := first + tree.random.IntN(4)
			tree.addTable(level, first, last)
			first = last
		}
	}
}

// addTable adds a table whose keys run between two letters, which are given as numbers.
func (tree *randomTree) addTable(level, first, last int) *table.Meta {
	letter := func(number int) string { return string(rune('a' + min(number, 25))) }
	size := 16 * tree.unit * (1 + tree.random.Int64N(6))
	meta := sizedTable(letter(first), letter(last), size)
	tree.Levels[level] = append(tree.Levels[level], meta)
	return meta
}

// String lists the tables, as in "L1 a-c:192/48", which has 192 bytes and a Garbage of 48.
func (tree *randomTree) String() string {
	var text strings.Builder
	fmt.Fprint(&text, "TableSize ", tree.policy.TableSize)
	for level, tables := range tree.Levels {
		fmt.Fprint(&text, "\nL", level)
		for _, meta := range tables {
			fmt.Fprintf(&text, " %s-%s:%d/%d", meta.Smallest, meta.Largest, meta.Size, meta.Garbage)
		}
	}
	return text.String()
}

// fullLevelJob returns the job for the level with the highest score, or nil if no level is full.
func (tree *randomTree) fullLevelJob() *compaction.Job {
	scores := []float64{float64(len(tree.Levels[0])) / compaction.L0Trigger}
	for level := 1; level <= 5; level++ {
		scores = append(scores, float64(tree.Levels[level].Size())/tree.policy.Capacity(level))
	}
	highest := slices.Max(scores)
	if highest < 1 {
		return nil
	}
	job := tree.policy.MergeLevel(tree.Version, slices.Index(scores, highest))
	job.Reason = compaction.LevelFull
	job.Score = highest
	return job
}

// requireNext checks all of the next job but its Move, and returns the job.
func (tree *randomTree) requireNext(t *testing.T, readers compaction.ReaderStats, want *compaction.Job) *compaction.Job {
	t.Helper()
	before := tree.String()
	got := tree.policy.Next(tree.Version, readers)
	require.Equal(t, before, tree.String(), "Next must not change the Version")
	require.Equal(t, summarize(want), summarize(got), "the next job, with an L0Cost of %d and %s", readers.L0Cost, before)
	return got
}

func summarize(job *compaction.Job) string {
	if job == nil {
		return "no job"
	}
	below := "nil"
	if job.Below != nil {
		below = fmt.Sprintf("%q with HasLargeEntries %v", describe(job.Below), job.Below.HasLargeEntries)
	}
	return fmt.Sprintf("Inputs %q, Output %d, Reason %d, Score %.4g, Below %s", describe(&job.Inputs), job.Output, job.Reason, job.Score, below)
}
