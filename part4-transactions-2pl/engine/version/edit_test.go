package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/version"
)

func TestAnEditLeavesTheOldVersionAlone(t *testing.T) {
	old := exampleVersion()
	edit := version.Edit{Removed: []uint64{7, 2}}
	edit.Added[1] = version.Level{tableOf(8, "a", "m")}

	next := old.Apply(edit)
	require.Equal(t, []uint64{5, 8}, tablesToTry(next, "f"), "table 8 must take the place of tables 7 and 2")
	require.EqualValues(t, 70, next.LastSeq, "an edit with no LastSeq must keep the old one")
	require.EqualValues(t, 9, next.Log, "an edit with no Log must keep the old one")
	require.Equal(t, exampleVersion(), old, "somebody may still be reading the old Version, so it must not change")
}
