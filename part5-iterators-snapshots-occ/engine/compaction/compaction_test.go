package compaction

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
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
	_, due := policy.Due(tree("az az az", "aa bb cc"), 0)
	require.False(t, due)
	level, due := policy.Due(tree("az az az az", "aa"), 0)
	require.True(t, due)
	require.Equal(t, 0, level)
	level, _ = policy.Due(tree("az az az az", "aa bb cc dd ee ff gg hh ii"), 0)
	require.Equal(t, 1, level)
}

func TestManyReadsMakeEvenOneTableInL0Due(t *testing.T) {
	due := func(v *version.Version, reads int) bool {
		_, due := policy.Due(v, reads)
		return due
	}
	require.False(t, due(tree("az", "mm"), ReadsTrigger-1))
	require.True(t, due(tree("az", "mm"), ReadsTrigger))
	require.False(t, due(tree("", "mm"), ReadsTrigger))
}

func TestAllOfL0GoesWithAllThatItOverlaps(t *testing.T) {
	job := policy.Level(tree("fj cg", "ab cd ee jk lz"), 0)
	require.Equal(t, *tree("fj cg", "cd ee jk"), job.Inputs)
	require.Equal(t, 1, job.Output)
}

func TestBelowL0TheTableWithTheLeastOverlapGoes(t *testing.T) {
	job := policy.Level(tree("", "af gm nz", "ab cf gn oz", "kl"), 1)
	require.Equal(t, *tree("", "gm", "gn"), job.Inputs)
	require.True(t, job.MayLieBelow([]byte("k")))
	require.False(t, job.MayLieBelow([]byte("m")))
}

func TestTablesThatOverlapNothingAreOnlyMoved(t *testing.T) {
	require.True(t, policy.Fullest(tree("op mn kl ij", "ah"), 0).Move)
	require.False(t, policy.Fullest(tree("op mo kl ij", "ah"), 0).Move)
	require.False(t, policy.Fullest(tree("op mn kl ij", "ai"), 0).Move)
}

func TestEverythingGoesToTheDeepestLevelInUse(t *testing.T) {
	require.Equal(t, 3, policy.Everything(tree("az", "", "", "mm")).Output)
	require.Equal(t, 2, policy.Everything(tree(strings.Repeat("az ", 9))).Output, "L1 has no room for it")
	require.Nil(t, policy.Everything(tree()))
}

// sift shows a sieve entries such as "a9" (a put) and "A7" (a tombstone), and
// returns those that it keeps.
func sift(sieve Sieve, entries string) string {
	var kept []string
	for e := range strings.FieldsSeq(entries) {
		user, kind := strings.ToLower(e[:1]), record.Put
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

func TestTheSieveKeepsNewestVersionsAndTombstonesThatHideSomething(t *testing.T) {
	require.Equal(t, "a9 c4 Z8", sift(Sieve{MayLieBelow: onlyZLiesBelow}, "a9 A7 a3 B6 b2 c4 Z8 z1"))
}
