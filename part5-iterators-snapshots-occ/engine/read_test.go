package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestGetNeitherWaitsForNorSeesAWriteThatIsBeingSynced(t *testing.T) {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	var during []byte
	disk.OnNext(simdisk.Sync, ".wal", func() (err error) {
		during, err = db.Get([]byte("a"))
		return err
	})
	require.NoError(t, db.Put([]byte("a"), []byte("new")))
	require.Equal(t, "old", string(during))
	require.NoError(t, db.Close())
}
