package version

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASetForgetsVersionsAndTablesThatNobodyUses(t *testing.T) {
	set := NewSet()
	for number := range uint64(20) {
		reader := set.Acquire()
		v := &Version{}
		v.Levels[0] = Level{{Number: number}}
		set.Install(v)
		set.Release(reader)
	}
	require.LessOrEqual(t, len(set.versionRefs), 1, "the keys of versionRefs, when only the current Version is in use")
	require.LessOrEqual(t, len(set.tableRefs), 1, "the keys of tableRefs, when only one table is in use")
}

func TestASetCountsReadersOfVersionsAndVersionsOfTables(t *testing.T) {
	a := &Version{Levels: [NumLevels]Level{0: {{Number: 5}}, 6: {{Number: 7}}}}
	b := &Version{Levels: [NumLevels]Level{1: {{Number: 5}}, 6: {{Number: 8}}}}
	c := &Version{}
	set := NewSet()
	steps := []struct {
		name     string
		call     func()
		versions []int // the counts of a, b and c
		tables   map[uint64]int
	}{
		{"Install(A), with tables 5 and 7", func() { set.Install(a) }, []int{1, 0, 0}, map[uint64]int{5: 1, 7: 1}},
		{"Current()", func() { set.Current() }, []int{1, 0, 0}, map[uint64]int{5: 1, 7: 1}},
		{"Acquire()", func() { set.Acquire() }, []int{2, 0, 0}, map[uint64]int{5: 1, 7: 1}},
		{"Install(B), with tables 5 and 8", func() { set.Install(b) }, []int{1, 1, 0}, map[uint64]int{5: 2, 7: 1, 8: 1}},
		{"Release(A)", func() { set.Release(a) }, []int{0, 1, 0}, map[uint64]int{5: 1, 8: 1}},
		{"Install(C), with no tables", func() { set.Install(c) }, []int{0, 0, 1}, map[uint64]int{}},
	}
	for _, step := range steps {
		step.call()
		got := []int{set.versionRefs[a], set.versionRefs[b], set.versionRefs[c]}
		require.Equal(t, step.versions, got, "the counts of A, B and C in versionRefs after %s", step.name)
		require.NotContains(t, slices.Collect(maps.Values(set.versionRefs)), 0, "versionRefs must keep no count of zero after %s", step.name)
		require.Equal(t, step.tables, set.tableRefs, "tableRefs after %s", step.name)
	}
}
