package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/simdisk"
)

const manifestPath = "MANIFEST"

func TestTheManifestIsDurableAfterEachEditAndStaysShort(t *testing.T) {
	disk := simdisk.New()
	v := exampleVersion()
	manifest, err := version.CreateManifest(disk, manifestPath, v)
	require.NoError(t, err)

	// Each edit replaces the table of the edit before it.
	for number := uint64(10); number < 200; number++ {
		added := tableOf(number, "a", "b")
		added.Garbage = int64(number)
		added.LargeEntries = number % 2
		edit := version.Edit{Removed: []uint64{number - 1}, Log: number}
		edit.Added[3] = version.Level{added}

		v = v.Apply(edit)
		require.NoError(t, manifest.Record(edit, v))

		history, err := version.ReadManifest(disk.AfterCrash(simdisk.Loss{}), manifestPath, 0)
		require.NoError(t, err)
		require.Equal(t, v, history.Latest, "the edit that adds table %d must survive a power cut", number)
		require.Less(t, manifest.SyncedSize(), int64(1500), "the manifest must be rewritten before it grows long")
	}
}
