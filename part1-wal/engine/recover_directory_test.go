package engine

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestRecoveryReachesItsFilesOnlyThroughTheLockedDirectory(t *testing.T) {
	locked := enginetest.DiskWith(t, "db", fstest.MapFS{})
	other := simdisk.New()
	operations := noteOperations(other)

	for _, which := range []string{"a new database", "an old database"} {
		db := newDB(&directory{fs: locked, path: "db"}, Options{FS: other})
		require.NoError(t, db.recover(), "recover of %s, which must use db.dir.fs and not db.opts.FS", which)
		require.NoError(t, db.log.Close())
	}
	require.Empty(t, *operations, "the operations on db.opts.FS")
}
