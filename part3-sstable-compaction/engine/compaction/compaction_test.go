package compaction

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

var policy = Policy{TableSize: 100}

// tree builds a version from one string for each level, such as "af gp": two
// tables of 100 bytes, from a to f and from g to p.
func tree(levels ...string) *version.Version {
	v := &version.Version{}
	for level, spans := range levels {
		for span := range strings.FieldsSeq(spans) {
			v.Levels[level] = append(v.Levels[level], &table.Meta{Size: 100, Smallest: []byte(span[:1]), Largest: []byte(span[1:])})
		}
	}
	return v
}

func TestTheFullestLevelIsDue(t *testing.T) {
	require.Nil(t, policy.Next(tree("az az az", "aa bb cc"), ReaderStats{}))
	require.Equal(t, 1, policy.Next(tree("az az az az", "aa"), ReaderStats{}).Output)
	require.Equal(t, 2, policy.Next(tree("az az az az", "aa bb cc dd ee ff gg hh ii"), ReaderStats{}).Output)
}

func TestEvenOneTableInL0IsDueOnceReadersHavePaidForIt(t *testing.T) {
	const cost = 200 + jobOverhead // two tables
	require.Nil(t, policy.Next(tree("az", "mm"), ReaderStats{L0Cost: cost - 1}))
	require.NotNil(t, policy.Next(tree("az", "mm"), ReaderStats{L0Cost: cost}))
	require.Nil(t, policy.Next(tree("", "mm"), ReaderStats{L0Cost: cost}))
}

func TestGarbageIsDueOnceItIsMuchAgainstTheLiveData(t *testing.T) {
	v := tree("", "af", "ab cf gn oz")
	v.Levels[1][0].Garbage = 100
	require.Nil(t, policy.Next(v, ReaderStats{}))

	v.Levels[1][0].Garbage = 200
	job := policy.Next(v, ReaderStats{})
	require.Equal(t, v.Levels[1], job.Inputs.Levels[1])
	require.Equal(t, v.Levels[2][:2], job.Inputs.Levels[2])
}

func TestTheGarbageThatIsCheapestToFreeGoesFirst(t *testing.T) {
	v := tree("", "af gn", "ab cd ef gn")
	v.Levels[1][0].Garbage = 120 // four tables to read
	v.Levels[1][1].Garbage = 100 // two
	require.Equal(t, v.Levels[1][1:], policy.Next(v, ReaderStats{}).Inputs.Levels[1])
}

func TestGarbageGoesToTheNearestLevelWithItsKeysOrIsDroppedInPlace(t *testing.T) {
	for output, v := range map[int]*version.Version{3: tree("", "af", "xz", "cd"), 1: tree("", "af", "xz")} {
		v.Levels[1][0].Garbage = 100
		job := policy.Next(v, ReaderStats{})
		require.Equal(t, output, job.Output)
		require.False(t, job.Move)
	}
}

func TestFourTinyNeighboursAreMergedWhereTheyAre(t *testing.T) {
	roomy := Policy{TableSize: 10_000}
	v := tree("", "", "aa bb cc dd ee ff gg hh")
	v.Levels[2][3].Size = 5000
	job := roomy.Next(v, ReaderStats{})
	require.Equal(t, 2, job.Output)
	require.Equal(t, v.Levels[2][4:], job.Inputs.Levels[2])

	v.Levels[2][7].Size = 5000
	require.Nil(t, roomy.Next(v, ReaderStats{}))
}

func TestAllOfL0GoesWithAllThatItOverlaps(t *testing.T) {
	job := policy.MergeLevel(tree("fj cg", "ab cd ee jk lz"), 0)
	require.Equal(t, *tree("fj cg", "cd ee jk"), job.Inputs)
	require.Equal(t, 1, job.Output)
}

func TestBelowL0TheTableWithTheLeastOverlapGoes(t *testing.T) {
	job := policy.MergeLevel(tree("", "af gm nz", "ab cf gn oz", "kl"), 1)
	require.Equal(t, *tree("", "gm", "gn"), job.Inputs)
	require.Equal(t, tree("", "", "", "kl"), job.Below)
}

func TestTablesThatOverlapNothingAreOnlyMoved(t *testing.T) {
	require.True(t, policy.Next(tree("op mn kl ij", "ah"), ReaderStats{}).Move)
	require.False(t, policy.Next(tree("op mo kl ij", "ah"), ReaderStats{}).Move)
	require.False(t, policy.Next(tree("op mn kl ij", "ai"), ReaderStats{}).Move)
}

func TestEverythingGoesToTheDeepestLevelInUse(t *testing.T) {
	require.Equal(t, 3, policy.MergeAll(tree("az", "", "", "mm")).Output)
	require.Equal(t, 2, policy.MergeAll(tree(strings.Repeat("az ", 9))).Output, "L1 has no room for it")
	require.Nil(t, policy.MergeAll(tree()))
}

// sift shows a sieve entries such as "a9" (a put) and "A7" (a tombstone), and
// returns those that it keeps.
func sift(sieve Retention, entries string) string {
	var kept []string
	for e := range strings.FieldsSeq(entries) {
		user := strings.ToLower(e[:1])
		kind := record.Put
		if user != e[:1] {
			kind = record.Delete
		}
		if sieve.Keep(keys.New([]byte(user), keys.Seq(e[1]-'0'), kind)) {
			kept = append(kept, e)
		}
	}
	return strings.Join(kept, " ")
}

func onlyZLiesBelow(key []byte) bool { return string(key) == "z" }

func TestTheRetentionKeepsNewestVersionsAndTombstonesThatHideSomething(t *testing.T) {
	require.Equal(t, "a9 c4 Z8", sift(Retention{MayLieBelow: onlyZLiesBelow}, "a9 A7 a3 B6 b2 c4 Z8 z1"))
}
