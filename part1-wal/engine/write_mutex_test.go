package engine

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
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
	isWaiting, done := waittest.StartUntilItWaits(func() { err = c.call(db) })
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

func TestAWriteThatFailsOnTheDiskLetsGoOfWriteMu(t *testing.T) {
	for _, c := range writingCalls {
		for _, kind := range c.diskOperations() {
			db := dbWhoseLogFails(t, kind)
			require.ErrorIs(t, c.call(db), simdisk.ErrIO, "%s, when the log's %s fails", c.name, kind)

			isFree := db.writeMu.TryLock()
			db.writeMu.Unlock()
			require.True(t, isFree, "writeMu was still locked after a %s whose %s failed", c.name, kind)
		}
	}
}

// diskOperations lists what one of writingCalls does to the log.
func (c namedCall) diskOperations() []simdisk.Kind {
	if c.name == "Sync" {
		return []simdisk.Kind{simdisk.Sync}
	}
	return []simdisk.Kind{simdisk.Write, simdisk.Sync}
}

// dbWhoseLogFails returns a database whose log has an unsynced record, and whose next
// operation of one kind fails.
func dbWhoseLogFails(t *testing.T, kind simdisk.Kind) *DB {
	t.Helper()
	disk := simdisk.New()
	db := dbWithKeyA(t, Options{FS: disk, NoSync: true})
	db.opts.NoSync = false
	disk.FailNext(kind, ".wal", simdisk.ErrIO)
	return db
}

func TestACallDoesAllItsWorkBeforeItFirstLetsGoOfWriteMu(t *testing.T) {
	calls := append([]namedCall{{"Close", (*DB).Close}}, writingCalls...)
	for _, c := range calls {
		disk := simdisk.New()
		db := dbWithKeyA(t, Options{FS: disk, NoSync: true})
		db.opts.NoSync = false
		describe := func() string {
			durable := disk.AfterCrash(simdisk.Loss{}).Used()
			return fmt.Sprintf("the map is %q, %d bytes are durable, %d files are open", db.data, durable, disk.OpenFiles())
		}

		var err error
		var atUnlock string
		waittest.AtFirstUnlock(&db.writeMu, func() { err = c.call(db) }, func() { atUnlock = describe() })
		require.NoError(t, err, c.name)
		require.Equal(t, describe(), atUnlock, "%s let go of writeMu before it had finished", c.name)
	}
}

func TestGetLooksInTheMapOnlyWhileItHoldsWriteMu(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	var value []byte
	get := namedCall{"Get", func(db *DB) (err error) {
		value, err = db.Get([]byte("b"))
		return err
	}}
	require.NoError(t, callWhileLocked(t, db, get, func() { db.data["b"] = []byte("1") }), "Get(b), if b is set while it waits for writeMu")

	waittest.AtFirstUnlock(&db.writeMu, func() { _ = get.call(db) }, func() { db.data["b"] = []byte("2") })
	require.Equal(t, "1", string(value), "Get(b), if b changes from 1 to 2 as soon as it has let go of writeMu")
}

func TestCloseRefusesNewCallsWhileItWaitsForWriteMu(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	var meanwhile error
	err := callWhileLocked(t, db, namedCall{"Close", (*DB).Close}, func() { meanwhile = db.status.checkOpen() })
	require.NoError(t, err)
	require.ErrorIs(t, meanwhile, ErrClosed, "checkOpen, while Close waits for a write in progress")
}

func TestABadWriteIsRefusedWithoutWaitingForWriteMu(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	db.writeMu.Lock()
	isWaiting, done := waittest.StartUntilItWaits(func() { _ = db.Put(nil, nil) })
	db.writeMu.Unlock()
	<-done
	require.False(t, isWaiting, "a Put of an empty key must be refused before it takes writeMu")
}
