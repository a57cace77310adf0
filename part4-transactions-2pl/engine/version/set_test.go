package version_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/version"
)

func TestInstallChangesWhatCurrentAndAcquireReturn(t *testing.T) {
	set := version.NewSet()
	first := set.Acquire()
	require.Same(t, first, set.Current(), "Acquire must return the current Version")
	require.Empty(t, layout(first), "a new Set has no tables")

	v := exampleVersion()
	require.Empty(t, set.Install(v), "adding tables makes none obsolete")
	require.Same(t, v, set.Current(), "Current must return what was installed")
	require.Same(t, v, set.Acquire(), "Acquire must return what was installed")
	require.Empty(t, set.Release(v), "the tables of the current Version are not obsolete, even with no readers")
}

func TestWithNoReadersInstallMakesJustTheRemovedTablesObsolete(t *testing.T) {
	set := version.NewSet()
	set.Install(exampleVersion())

	edit := adding(3, tableOf(2, "a", "f"))
	edit.Removed = []uint64{7, 1, 2}
	obsolete := set.Install(set.Current().Apply(edit))
	require.ElementsMatch(t, []uint64{7, 1}, obsolete, "the edit removes tables 7 and 1, moves table 2, and keeps 6 and 5")
}

func TestATableIsObsoleteOnlyWhenItsLastReaderHasLeft(t *testing.T) {
	set := version.NewSet()
	require.Empty(t, set.Install(exampleVersion()), "adding tables makes none obsolete")
	firstReader := set.Acquire()
	secondReader := set.Acquire()

	replace7By8 := version.Edit{Removed: []uint64{7}}
	replace7By8.Added[1] = version.Level{tableOf(8, "c", "m")}
	obsolete := set.Install(set.Current().Apply(replace7By8))
	require.Empty(t, obsolete, "table 7 must stay while its Version has readers")

	remove8 := version.Edit{Removed: []uint64{8}}
	obsolete = set.Install(set.Current().Apply(remove8))
	require.Equal(t, []uint64{8}, obsolete, "nobody has read a Version with table 8, so it must go at once")

	require.Empty(t, set.Release(firstReader), "table 7 still has one reader")
	require.Equal(t, []uint64{7}, set.Release(secondReader), "table 7 must go with its last reader")
}

// tablesInUse returns the numbers of the tables that any of the Versions has.
func tablesInUse(versions ...*version.Version) map[uint64]bool {
	inUse := map[uint64]bool{}
	for _, v := range versions {
		for _, meta := range slices.Concat(v.Levels[:]...) {
			inUse[meta.Number] = true
		}
	}
	return inUse
}

func TestReadersMayComeAndGoInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 30 {
		set := version.NewSet()
		current := set.Current()
		var held []*version.Version
		var calls []string
		for number := range uint64(30) {
			before := tablesInUse(append(held, current)...)
			var got []uint64
			choice := random.IntN(3)
			switch {
			case choice == 0:
				held = append(held, set.Acquire())
				calls = append(calls, "Acquire")
			case choice == 1 && len(held) > 0:
				i := random.IntN(len(held))
				got = set.Release(held[i])
				calls = append(calls, fmt.Sprintf("Release(%s)", layout(held[i])))
				held = slices.Delete(held, i, i+1)
			default:
				current = current.Apply(randomEdit(random, current, 10*number))
				got = set.Install(current)
				calls = append(calls, fmt.Sprintf("Install(%s)", layout(current)))
			}

			after := tablesInUse(append(held, current)...)
			var want []uint64
			for table := range before {
				if !after[table] {
					want = append(want, table)
				}
			}
			require.ElementsMatch(t, want, got, "the tables that the last of these calls makes obsolete: %v", calls)
		}
	}
}
