package engine_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestAnIteratorOfAClosedDBFailsWithErrClosed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	moving := db.NewIterator(nil, nil)
	moving.First()
	unmoved := db.NewIterator(nil, nil)

	db.close()

	moving.Next()
	require.False(t, moving.Valid(), "Next must stop when the DB is closed, even in a memtable")
	require.ErrorIs(t, moving.Close(), engine.ErrClosed, "the iterator must say why it stopped")
	unmoved.First()
	require.False(t, unmoved.Valid(), "First must stop when the DB is closed, even in a memtable")
	require.ErrorIs(t, unmoved.Close(), engine.ErrClosed, "the iterator must say why it stopped")

	late := db.NewIterator(nil, nil)
	require.ErrorIs(t, late.Err(), engine.ErrClosed, "a closed DB must refuse a scan")
	late.First()
	require.False(t, late.Valid(), "an iterator that never opened must have no keys")
	require.ErrorIs(t, late.Close(), engine.ErrClosed, "an iterator that never opened must keep its error")
}

func TestAReadThatCloseInterruptsEndsAScanWithErrClosed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", valueOfSize(100_000))
	db.flush()
	it := db.NewIterator(nil, nil)

	// The DB closes in the middle of First, once the table is open. The read of the
	// large value then fails.
	db.put("a", "too new")
	it.Explain(func(engine.Decision) {
		_ = db.Close() // Only the first call has any effect.
		db.disk.SetHook(func(simdisk.Op) error { return simdisk.ErrIO })
	})
	it.First()
	db.disk.SetHook(nil)

	require.ErrorIs(t, it.Close(), engine.ErrClosed, "the error must pass through status.readError")
}

func TestCloseNeverMakesAScanSilentlyShort(t *testing.T) {
	const keys = 300
	const scanners = 4
	db := newTestDB(t, tinySizes)
	for i := range keys {
		db.put(numberedKey(i), "")
	}

	scanUntilError := func() error {
		for {
			count, err := countKeys(db, unbounded, unbounded)
			if err != nil {
				return err
			}
			if count != keys {
				return fmt.Errorf("a scan ended after %d of %d keys, with no error", count, keys)
			}
		}
	}
	var started sync.WaitGroup
	started.Add(scanners)
	results := make(chan error, scanners)
	for range scanners {
		go func() {
			started.Done()
			results <- scanUntilError()
		}()
	}
	started.Wait()

	db.close()

	for range scanners {
		require.ErrorIs(t, <-results, engine.ErrClosed, "a scan must be complete, or report that the DB closed")
	}
}
