package engine_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
)

// A tracedDB notes each event of its DB as it comes.
type tracedDB struct {
	*engine.DB

	mu     sync.Mutex // lets several goroutines report events
	events []engine.Event
	stopAt func(engine.Event) bool
	atStop func()
}

func (db *tracedDB) note(event engine.Event) {
	db.mu.Lock()
	db.events = append(db.events, event)
	mustStop := db.stopAt != nil && db.stopAt(event)
	if mustStop {
		db.stopAt = nil
	}
	db.mu.Unlock()

	if mustStop {
		db.atStop()
	}
}

// onNextEvent makes the goroutine that reports the next event of type E call atStop. So
// a test can stop a read or a write in the middle.
func onNextEvent[E engine.Event](db *tracedDB, atStop func()) {
	db.atStop = atStop
	db.stopAt = func(event engine.Event) bool {
		_, isWanted := event.(E)
		return isWanted
	}
}

func openTraced(t *testing.T, disk *simdisk.Disk) *tracedDB {
	t.Helper()
	traced := &tracedDB{}
	opts := &engine.Options{FS: disk}
	opts.ManualWork = true
	opts.Trace = traced.note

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
	require.Equal(t, []engine.InsertEvent{{Write: logged, Seq: 1}}, eventsOfType[engine.InsertEvent](db))
	require.Equal(t, []engine.PublishEvent{{Seq: 1}}, eventsOfType[engine.PublishEvent](db))
}
