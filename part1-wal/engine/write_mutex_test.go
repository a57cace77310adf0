package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/mutextest"
)

// dbWithKeyA returns a new database, in which the key "a" has a value.
func dbWithKeyA(t *testing.T, opts Options) *DB {
	t.Helper()
	db, err := Open("db", &opts)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() }) // Some tests have broken the DB on purpose.
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	return db
}

// A namedCall is one use of a DB.
type namedCall struct {
	name string
	call func(db *DB) error
}

var writingCalls = []namedCall{
	{"Put", func(db *DB) error { return db.Put([]byte("a"), []byte("2")) }},
	{"Delete", func(db *DB) error { return db.Delete([]byte("a")) }},
	{"Sync", (*DB).Sync},
}

// callWhileLocked holds writeMu and starts a call. Once the call waits for the mutex,
// it runs meanwhile, and lets the call go on. It returns the call's result.
func callWhileLocked(t *testing.T, db *DB, c namedCall, meanwhile func()) error {
	t.Helper()
	db.writeMu.Lock()
	var err error
	isWaiting, done := mutextest.Start(func() { err = c.call(db) })
	meanwhile()
	db.writeMu.Unlock()

	<-done
	require.True(t, isWaiting, "%s returned while somebody else held writeMu", c.name)
	return err
}

func TestEveryCallWaitsForWriteMu(t *testing.T) {
	get := func(db *DB) error {
		_, err := db.Get([]byte("a"))
		return err
	}
	calls := append([]namedCall{{"Get", get}, {"Close", (*DB).Close}}, writingCalls...)

	for _, c := range calls {
		db := dbWithKeyA(t, Options{FS: simdisk.New()})
		require.NoError(t, callWhileLocked(t, db, c, func() {}), c.name)
	}
}

func TestAWriterThatHasWaitedSeesThatTheDBWasClosedMeanwhile(t *testing.T) {
	for _, c := range writingCalls {
		db := dbWithKeyA(t, Options{FS: simdisk.New()})
		err := callWhileLocked(t, db, c, func() { db.status.closed.Store(true) })
		require.ErrorIs(t, err, ErrClosed, "%s must check the status after it has taken writeMu", c.name)
	}
}

func TestWriteMuIsHeldWhileTheLogOrTheMapChanges(t *testing.T) {
	disk := simdisk.New()
	db := dbWithKeyA(t, Options{FS: disk})
	requireHeld := func(during string) {
		if db.writeMu.TryLock() {
			db.writeMu.Unlock()
			t.Errorf("writeMu was free during: %s", during)
		}
	}
	db.trace = func(Event) { requireHeld("apply") }
	disk.SetHook(func(op simdisk.Op) error {
		requireHeld(op.String())
		return nil
	})

	require.NoError(t, db.Put([]byte("a"), []byte("2")))
	db.opts.NoSync = true
	require.NoError(t, db.Put([]byte("a"), []byte("3")))
	require.NoError(t, db.Sync())
	require.NoError(t, db.Put([]byte("a"), []byte("4")))
	require.NoError(t, db.Close())
}

func TestNoCallKeepsWriteMuWhenItFails(t *testing.T) {
	disk := simdisk.New()
	db := dbWithKeyA(t, Options{FS: disk})
	requireFree := func(after string) {
		isFree := db.writeMu.TryLock()
		db.writeMu.Unlock()
		require.True(t, isFree, "writeMu was still locked after %s", after)
	}

	_, err := db.Get([]byte("absent"))
	require.ErrorIs(t, err, ErrNotFound)
	requireFree("a Get that found nothing")

	disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("a"), []byte("2")))
	requireFree("a Put that failed")

	_ = db.Close() // It may report the failure of the Put.
	requireFree("Close")
	for _, c := range writingCalls {
		require.ErrorIs(t, c.call(db), ErrClosed)
		requireFree(c.name + " on a closed DB")
	}
}
