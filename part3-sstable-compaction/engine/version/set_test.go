package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/version"
)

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
