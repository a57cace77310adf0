package engine

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/record"
	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestALimitItselfIsAllowed(t *testing.T) {
	require.NoError(t, checkSize("key", 0, 10), "a size of 0, with the limit 10")
	require.NoError(t, checkSize("key", 10, 10), "a size of 10, with the limit 10")
	require.ErrorIs(t, checkSize("key", 11, 10), ErrTooLarge, "a size of 11, with the limit 10")

	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	require.NoError(t, db.Delete(make([]byte, MaxKeySize)), "Delete of a key of MaxKeySize bytes")
}

// noteOperations lists the kinds of the disk's operations from here on.
func noteOperations(disk *simdisk.Disk) *[]simdisk.Kind {
	var kinds []simdisk.Kind
	disk.SetHook(func(op simdisk.Op) error {
		kinds = append(kinds, op.Kind)
		return nil
	})
	return &kinds
}

func TestEveryWriteIsLoggedAndIsSyncedUnlessNoSyncIsSet(t *testing.T) {
	calls := []namedCall{
		{"Put of a new value", func(db *DB) error { return db.Put([]byte("a"), []byte("2")) }},
		{"Put of the same value", func(db *DB) error { return db.Put([]byte("a"), []byte("1")) }},
		{"Put of an empty value", func(db *DB) error { return db.Put([]byte("b"), nil) }},
		{"Put of 1 MiB", func(db *DB) error { return db.Put([]byte("b"), make([]byte, 1<<20)) }},
		{"Delete", func(db *DB) error { return db.Delete([]byte("a")) }},
		{"Delete of a key that is not there", func(db *DB) error { return db.Delete([]byte("b")) }},
	}
	wants := map[bool][]simdisk.Kind{false: {simdisk.Write, simdisk.Sync}, true: {simdisk.Write}}
	for _, noSync := range []bool{false, true} {
		for _, c := range calls {
			disk := simdisk.New()
			db := dbWithKeyA(t, Options{FS: disk, NoSync: noSync})
			operations := noteOperations(disk)
			require.NoError(t, c.call(db), c.name)
			require.Equal(t, wants[noSync], *operations, "the disk operations of a %s, with NoSync %v", c.name, noSync)
		}
	}
}

func TestAWriteThatIsRefusedLeavesNoTrace(t *testing.T) {
	disk := simdisk.New()
	db := dbWithKeyA(t, Options{FS: disk})
	db.trace = func(event Event) { t.Errorf("a call that is refused has reported %T", event) }
	operations := noteOperations(disk)

	for _, key := range [][]byte{nil, {}, make([]byte, MaxKeySize+1)} {
		_, err := db.Get(key)
		require.Error(t, err, "Get of a key of %d bytes", len(key))
		require.NotErrorIs(t, err, ErrNotFound, "Get of a key of %d bytes", len(key))
		require.Error(t, db.Put(key, nil), "Put of a key of %d bytes", len(key))
		require.Error(t, db.Delete(key), "Delete of a key of %d bytes", len(key))
	}
	require.Empty(t, *operations, "the disk operations of calls that were refused")
	require.NoError(t, db.status.checkWritable(), "a bad key must not stop later writes")
}

func TestANoSyncWriteThatCannotBeLoggedIsNotApplied(t *testing.T) {
	for _, c := range writingCalls[:2] {
		db := dbWhoseLogFails(t, simdisk.Write)
		db.opts.NoSync = true
		require.ErrorIs(t, c.call(db), simdisk.ErrIO, "%s with NoSync, when the log's write fails", c.name)
		require.Equal(t, map[string][]byte{"a": []byte("1")}, db.data, "the map, after that %s", c.name)
	}
}

func TestADeleteTakesItsKeyOutOfTheMap(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	var atTrace int
	db.trace = func(Event) { atTrace = len(db.data) }

	require.NoError(t, db.Delete([]byte("a")))
	require.Empty(t, db.data, "the map, after its only key has been deleted")
	require.Equal(t, 1, atTrace, "the keys in the map at the trace call, with which apply begins")

	require.NoError(t, db.Put([]byte("a"), nil))
	require.Equal(t, 0, atTrace, "the keys in the map at the trace call of the next Put")
}

func TestValuesOfEverySizeAreCopiedInAndOut(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	for _, size := range []int{1, 1, 100, 5000, 1 << 20, 100} {
		want := bytes.Repeat([]byte("v"), size)
		value := bytes.Clone(want)
		require.NoError(t, db.Put([]byte("a"), value))
		clear(value)

		first, err := db.Get([]byte("a"))
		require.NoError(t, err)
		second, err := db.Get([]byte("a"))
		require.NoError(t, err)
		clear(first)
		require.True(t, bytes.Equal(want, second), "a value of %d bytes has changed with a slice that Put was given or another Get returned", size)
	}
}

func TestCloseReturnsBothOfItsErrors(t *testing.T) {
	disk := simdisk.New()
	db := dbWithKeyA(t, Options{FS: disk, NoSync: true})
	failures := map[simdisk.Kind]error{simdisk.Sync: simdisk.ErrFull, simdisk.Close: simdisk.ErrIO}
	disk.SetHook(func(op simdisk.Op) error { return failures[op.Kind] })

	err := db.Close()
	require.ErrorIs(t, err, simdisk.ErrFull, "Close, when the log can be neither synced nor closed")
	require.ErrorIs(t, err, simdisk.ErrIO, "Close, when the log can be neither synced nor closed")
	require.ErrorIs(t, db.Sync(), ErrClosed, "Sync, after a Close that has failed")
}

// dbWithLog returns a DB that has not been recovered. Only db.dir leads to its log.
func dbWithLog(t *testing.T, content []byte) (*DB, *simdisk.Disk) {
	t.Helper()
	disk := enginetest.DiskWith(t, "db", fstest.MapFS{"000001.wal": {Data: content}})
	return newDB(&directory{fs: disk, path: "db"}, Options{FS: simdisk.New()}), disk
}

func TestReplayAppliesEachWriteAndSaysHowTheLogEnds(t *testing.T) {
	writes := []record.Write{
		{Kind: record.Put, Key: []byte("a"), Value: []byte("1")},
		{Kind: record.Delete, Key: []byte("a")},
	}
	db, disk := dbWithLog(t, nil)
	log, err := wal.Resume(disk, "db/000001.wal", 0)
	require.NoError(t, err)
	for _, w := range writes {
		require.NoError(t, log.Append(record.Append(nil, w)))
	}
	require.NoError(t, disk.Edit("db/000001.wal", func(data []byte) []byte { return append(data, "torn"...) }))

	var events []Event
	db.trace = func(event Event) { events = append(events, event) }
	extent, err := db.replay(0)
	require.NoError(t, err)
	require.Equal(t, wal.Extent{Intact: 48, Torn: 4}, extent, "DB.replay, of two records and 4 more bytes")
	require.Equal(t, []Event{ApplyEvent{Write: writes[0]}, ApplyEvent{Write: writes[1]}}, events, "replay must pass each write to apply")
}
