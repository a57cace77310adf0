package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

func TestGetNeitherWaitsForNorSeesAWriteThatIsBeingSynced(t *testing.T) {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	// The hook runs in the middle of the next Put. A Get that waited for that
	// Put would never return.
	var valueDuringSync []byte
	disk.OnNext(simdisk.Sync, ".wal", func() error {
		value, err := db.Get([]byte("a"))
		valueDuringSync = value
		return err
	})
	require.NoError(t, db.Put([]byte("a"), []byte("new")))

	require.Equal(t, "old", string(valueDuringSync), "nobody may read a value that a crash could take back")
	require.NoError(t, db.Close())
}
