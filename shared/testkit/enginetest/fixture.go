package enginetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// dbDir is where a fixture's database lies on its disk.
const dbDir = "data/db"

// A fixture is a database on a simulated disk. Its methods fail the test on any
// error that they do not expect.
type fixture struct {
	Engine
	t      *testing.T
	disk   *simdisk.Disk
	db     DB
	noSync bool // whether the next open sets NoSync
}

// newFixture opens an empty database that syncs each write.
func newFixture(t *testing.T, e Engine) *fixture {
	f := &fixture{Engine: e, t: t, disk: simdisk.New()}
	f.start()
	return f
}

// newNoSyncFixture opens an empty database with NoSync.
func newNoSyncFixture(t *testing.T, e Engine) *fixture {
	f := &fixture{Engine: e, t: t, disk: simdisk.New(), noSync: true}
	f.start()
	return f
}

// start opens the database for the first time, and has it closed after the test.
func (f *fixture) start() {
	f.open()
	f.t.Cleanup(func() {
		_ = f.db.Close() // Some tests have broken the database on purpose.
		require.Zero(f.t, f.disk.OpenFiles(), "Close must leave no file open")
	})
}

func (f *fixture) open() {
	f.t.Helper()
	db, err := f.Open(dbDir, Options{FS: f.disk, NoSync: f.noSync})
	require.NoError(f.t, err, "Open")
	f.db = db
}

func (f *fixture) close() {
	f.t.Helper()
	require.NoError(f.t, f.db.Close(), "Close")
}

func (f *fixture) reopen() {
	f.t.Helper()
	f.close()
	f.open()
}

// crash stops the database dead. The disk is left with what survives the loss.
func (f *fixture) crash(loss simdisk.Loss) {
	f.disk = f.disk.Crash(loss)
	_ = f.db.Close() // This only stops its goroutines, since its disk is gone.
}

func (f *fixture) crashAndRecover(loss simdisk.Loss) {
	f.t.Helper()
	f.crash(loss)
	f.open()
}

func (f *fixture) put(key, value string) {
	f.t.Helper()
	require.NoError(f.t, f.db.Put([]byte(key), []byte(value)), "Put of %q", key)
}

func (f *fixture) delete(key string) {
	f.t.Helper()
	require.NoError(f.t, f.db.Delete([]byte(key)), "Delete of %q", key)
}

// absent is what get returns for a key that has no value.
const absent = "(absent)"

func (f *fixture) get(key string) string {
	f.t.Helper()
	value, err := f.db.Get([]byte(key))
	if err != nil {
		require.ErrorIs(f.t, err, f.ErrNotFound, "Get of %q", key)
		return absent
	}
	return string(value)
}

// requireValue checks a key's value, which may be absent.
func (f *fixture) requireValue(key, want string) {
	f.t.Helper()
	require.Equal(f.t, want, f.get(key), "the value of %q", key)
}

// numberedKey returns a key such as "key0007".
func numberedKey(n int) string {
	return fmt.Sprintf("key%04d", n)
}
