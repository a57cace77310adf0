package engine_test

import (
	"errors"
	"io/fs"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
	"example.com/terrace/shared/testkit/waittest"
)

// openWithDeadRecords returns a database whose log has 31 records. Only two of them
// are live: a=9 and b=9.
func openWithDeadRecords(t *testing.T) (*engine.DB, *simdisk.Disk) {
	t.Helper()
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)
	for round := range 10 {
		value := []byte(strconv.Itoa(round))
		require.NoError(t, db.Put([]byte("a"), value))
		require.NoError(t, db.Put([]byte("b"), value))
		require.NoError(t, db.Put([]byte("c"), value))
	}
	require.NoError(t, db.Delete([]byte("c")))
	return db, disk
}

// contentsOf opens the database on a disk, and returns what it has for the keys a to d.
func contentsOf(t *testing.T, disk *simdisk.Disk) map[string]string {
	t.Helper()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err, "the database must open again")

	contents := map[string]string{}
	for _, key := range []string{"a", "b", "c", "d"} {
		value, err := db.Get([]byte(key))
		if errors.Is(err, engine.ErrNotFound) {
			continue
		}
		require.NoError(t, err)
		contents[key] = string(value)
	}
	require.NoError(t, db.Close())
	return contents
}

func TestARewrittenLogHoldsOnlyLiveKeys(t *testing.T) {
	db, disk := openWithDeadRecords(t)
	require.NoError(t, db.RewriteLog())

	records := 0
	_, err := db.InspectLog(func(engine.LogRecord) {
		records++
	})
	require.NoError(t, err)
	require.Equal(t, 2, records, "the log must have one record for each live key")

	require.NoError(t, db.Put([]byte("d"), []byte("new")))
	want := map[string]string{"a": "9", "b": "9", "d": "new"}
	crashed := disk.AfterCrash(simdisk.Loss{})
	require.Equal(t, want, contentsOf(t, crashed), "the new log and a later write must survive a power cut")

	require.NoError(t, db.Close())
	require.ErrorIs(t, db.RewriteLog(), engine.ErrClosed, "a closed DB must refuse a rewrite")
	require.Equal(t, want, contentsOf(t, disk), "the new log and a later write must survive Close")
}

func TestACrashDuringARewriteLosesNothing(t *testing.T) {
	db, disk := openWithDeadRecords(t)

	// Reopening records the size of the log in STATE.
	require.NoError(t, db.Close())
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err)

	crashedDisks := enginetest.CrashesDuring(disk, func() {
		require.NoError(t, db.RewriteLog())
	})

	want := map[string]string{"a": "9", "b": "9"}
	for _, crashed := range crashedDisks {
		require.Equal(t, want, contentsOf(t, crashed), "a power cut during a rewrite must change no key")
	}
}

func TestAFailedRewriteStopsAllWriting(t *testing.T) {
	db, disk := openWithDeadRecords(t)
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)

	require.ErrorIs(t, db.RewriteLog(), simdisk.ErrFull, "RewriteLog must report the failure")
	require.ErrorIs(t, db.Put([]byte("d"), nil), simdisk.ErrFull, "no write may follow a failed rewrite")
	require.ErrorIs(t, db.Close(), simdisk.ErrFull, "Close must report the failure too")

	want := map[string]string{"a": "9", "b": "9"}
	require.Equal(t, want, contentsOf(t, disk), "a failed rewrite must change no key")
}

func TestARewriteKeepsEmptyValuesAndMayLeaveAnEmptyLog(t *testing.T) {
	db, disk := openWithDeadRecords(t)
	require.NoError(t, db.Put([]byte("a"), nil))
	require.NoError(t, db.Delete([]byte("b")))
	require.NoError(t, db.RewriteLog())
	require.Equal(t, map[string]string{"a": ""}, contentsOf(t, disk.AfterCrash(simdisk.Loss{})), "an empty value is a value")

	require.NoError(t, db.Delete([]byte("a")))
	require.NoError(t, db.RewriteLog())
	require.NoError(t, db.Close())
	require.Empty(t, contentsOf(t, disk), "the keys, after all were deleted and the log rewritten")
	require.Zero(t, disk.OpenFiles(), "the files that are open after Close")
}

func TestDamageToARewrittenLogIsNoticed(t *testing.T) {
	db, disk := openWithDeadRecords(t)
	require.NoError(t, db.RewriteLog())
	crashed := disk.AfterCrash(simdisk.Loss{})
	require.NoError(t, db.Close())

	err := crashed.Edit("db/000001.wal", func(log []byte) []byte {
		return log[:len(log)-1]
	})
	require.NoError(t, err)
	_, err = engine.Open("db", &engine.Options{FS: crashed})
	require.ErrorIs(t, err, engine.ErrCorrupt, "STATE must have the new log's size, or a lost byte looks like a torn tail")
}

func TestARewriteMayFailAtAnyStep(t *testing.T) {
	for nth := 1; ; nth++ {
		db, disk := openWithDeadRecords(t)
		operations := 0
		var failed simdisk.Op
		disk.SetHook(func(op simdisk.Op) error {
			operations++
			if operations != nth {
				return nil
			}
			failed = op
			return simdisk.ErrIO
		})
		err := db.RewriteLog()
		disk.SetHook(nil)
		if operations < nth {
			require.NoError(t, errors.Join(err, db.Close()))
			return
		}

		require.ErrorIs(t, err, simdisk.ErrIO, "RewriteLog, when this fails: %v", failed)
		require.ErrorIs(t, db.Put([]byte("d"), nil), simdisk.ErrIO, "Put, after this has failed: %v", failed)
		require.ErrorIs(t, db.RewriteLog(), simdisk.ErrIO, "a second RewriteLog, after this has failed: %v", failed)
		require.NotErrorIs(t, db.Close(), fs.ErrClosed, "Close must close no file twice, after this has failed: %v", failed)
		require.Zero(t, disk.OpenFiles(), "the files that are open after Close, when this has failed: %v", failed)
		require.Equal(t, map[string]string{"a": "9", "b": "9"}, contentsOf(t, disk), "the keys, after this has failed: %v", failed)
	}
}

func TestAWriteDuringARewriteIsNotLost(t *testing.T) {
	db, disk := openWithDeadRecords(t)
	putErr := make(chan error, 1)
	disk.OnNext(simdisk.Write, "", func() error {
		waittest.Meanwhile(func() { putErr <- db.Put([]byte("d"), []byte("new")) })
		return nil
	})
	require.NoError(t, db.RewriteLog())
	require.NoError(t, <-putErr)
	require.NoError(t, db.Close())

	want := map[string]string{"a": "9", "b": "9", "d": "new"}
	require.Equal(t, want, contentsOf(t, disk), "a Put that comes during a rewrite must wait for it")
}
