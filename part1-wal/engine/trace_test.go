package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/part1-wal/engine/record"
	"example.com/terrace/shared/simdisk"
)

// A tracedDB notes each event of its DB as it comes.
type tracedDB struct {
	*engine.DB
	events []engine.Event
}

func openTraced(t *testing.T, disk *simdisk.Disk) *tracedDB {
	t.Helper()
	traced := &tracedDB{}
	opts := &engine.Options{FS: disk}
	opts.Trace = func(event engine.Event) {
		traced.events = append(traced.events, event)
	}

	db, err := engine.Open("db", opts)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() }) // Some tests have broken the DB on purpose.
	traced.DB = db
	traced.events = nil
	return traced
}

// eventsOfType picks the events of one type.
func eventsOfType[E engine.Event](db *tracedDB) []E {
	var picked []E
	for _, event := range db.events {
		if e, ok := event.(E); ok {
			picked = append(picked, e)
		}
	}
	return picked
}

func TestATraceReportsAWriteOnlyOnceItIsLogged(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	require.NoError(t, db.Put([]byte("a"), []byte("1")))

	disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("b"), []byte("2")))

	logged := record.Write{Kind: record.Put, Key: []byte("a"), Value: []byte("1")}
	require.Equal(t, []engine.ApplyEvent{{Write: logged}}, eventsOfType[engine.ApplyEvent](db))
}

func TestATraceReportsEachDeleteAndEachLookup(t *testing.T) {
	db := openTraced(t, simdisk.New())
	key := []byte("a")
	require.NoError(t, db.Put(key, []byte("1")))
	db.events = nil

	_, err := db.Get(key)
	require.NoError(t, err)
	require.NoError(t, db.Delete(key))
	_, err = db.Get(key)
	require.ErrorIs(t, err, engine.ErrNotFound)

	want := []engine.Event{
		engine.LookupEvent{Key: key, Found: true},
		engine.ApplyEvent{Write: record.Write{Kind: record.Delete, Key: key}},
		engine.LookupEvent{Key: key, Found: false},
	}
	require.Equal(t, want, db.events, "the events of GET a, DELETE a, GET a")
}

func TestATraceReportsThatAnEmptyValueIsFound(t *testing.T) {
	db := openTraced(t, simdisk.New())
	key := []byte("a")
	require.NoError(t, db.Put(key, nil))
	_, err := db.Get(key)
	require.NoError(t, err)
	require.Equal(t, []engine.LookupEvent{{Key: key, Found: true}}, eventsOfType[engine.LookupEvent](db))
}
