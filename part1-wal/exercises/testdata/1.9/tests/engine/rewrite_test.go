package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// churned has had 31 writes, and holds k0=27 and k1=28.
func churned(t *testing.T) (*engine.DB, *simdisk.Disk) {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	for i := range 30 {
		require.NoError(t, db.Put(fmt.Append(nil, "k", i%3), fmt.Append(nil, i)))
	}
	require.NoError(t, db.Delete([]byte("k2")))
	return db, disk
}

func requireHolds(t *testing.T, disk *simdisk.Disk, want string) {
	t.Helper()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	got := ""
	for i := range 4 {
		if value, err := db.Get(fmt.Append(nil, "k", i)); err == nil {
			got += fmt.Sprintf("k%d=%s;", i, value)
		}
	}
	require.Equal(t, want, got)
	require.NoError(t, db.Close())
}

func TestARewrittenLogHoldsOnlyLiveKeys(t *testing.T) {
	db, disk := churned(t)
	require.NoError(t, db.RewriteLog())
	records := 0
	_, err := db.InspectLog(func(engine.LogRecord) { records++ })
	require.NoError(t, err)
	require.Equal(t, 2, records)

	require.NoError(t, db.Put([]byte("k3"), []byte("new")))
	requireHolds(t, disk.AfterCrash(simdisk.Loss{}), "k0=27;k1=28;k3=new;")
	require.NoError(t, db.Close())
	require.ErrorIs(t, db.RewriteLog(), engine.ErrClosed)
	requireHolds(t, disk, "k0=27;k1=28;k3=new;")
}

func TestACrashDuringARewriteLosesNothing(t *testing.T) {
	db, disk := churned(t)
	for _, left := range enginetest.CrashesDuring(disk, func() { require.NoError(t, db.RewriteLog()) }) {
		requireHolds(t, left, "k0=27;k1=28;")
	}
}

func TestAFailedRewriteStopsAllWriting(t *testing.T) {
	db, disk := churned(t)
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, db.RewriteLog(), simdisk.ErrFull)
	require.ErrorIs(t, db.Put([]byte("k3"), nil), simdisk.ErrFull)
	require.ErrorIs(t, db.Close(), simdisk.ErrFull)
	requireHolds(t, disk, "k0=27;k1=28;")
}
