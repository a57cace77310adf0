package version

import (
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
