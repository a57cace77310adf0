package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/version"
)

func TestTablesThatOverlapNothingAreOnlyMoved(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "n"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "h")}
	require.True(t, nextJob(t, v).Move, "there is nothing to merge, so no table must be rewritten")
}

func TestTablesThatOverlapEachOtherAreMerged(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "o"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "h")}
	require.False(t, nextJob(t, v).Move, `a move would leave two tables with "o" in L1`)
}

func TestTablesThatOverlapTheNextLevelAreMerged(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "n"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "i")}
	require.False(t, nextJob(t, v).Move, `a move would leave two tables with "i" in L1`)
}
