package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestWritesAfterAShortTornTailSurviveTheNextCrash(t *testing.T) {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	require.NoError(t, db.Put([]byte("before"), []byte("1")))
	require.NoError(t, db.Close())

	// The first power cut comes during the first write after a clean Close. It leaves
	// only a few bytes of that record.
	err = disk.Edit("db/000001.wal", func(log []byte) []byte {
		return append(log, 1, 2, 3)
	})
	require.NoError(t, err)

	db, err = engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err, "the database must open after the first power cut")
	require.NoError(t, db.Put([]byte("after"), []byte("2")))

	crashed := disk.AfterCrash(simdisk.Loss{})
	require.NoError(t, db.Close())

	db, err = engine.Open("db", &engine.Options{FS: crashed})
	require.NoError(t, err, "the database must open after the second power cut")
	value, err := db.Get([]byte("after"))
	require.NoError(t, err, "a synced write must survive the second power cut")
	require.Equal(t, "2", string(value))
	require.NoError(t, db.Close())
}
