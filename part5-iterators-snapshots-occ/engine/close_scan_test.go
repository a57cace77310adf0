package engine_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestUseAfterCloseIsErrClosed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.flush()
	closedIterator := db.NewIterator(nil, nil)
	openIterator := db.NewIterator(nil, nil)
	snapshot := db.GetSnapshot()

	require.NoError(t, closedIterator.Close())
	require.NoError(t, closedIterator.Close(), "a second Close of an iterator must do no harm")
	closedIterator.First()
	require.ErrorIs(t, closedIterator.Err(), engine.ErrClosed, "a closed iterator must refuse to move")

	openIterator.First()
	db.close()

	// What was made before the DB closed stops working.
	openIterator.Next()
	require.False(t, openIterator.Valid(), "an iterator must stop when its DB closes")
	require.ErrorIs(t, openIterator.Close(), engine.ErrClosed, "the iterator must say why it stopped")
	_, err := snapshot.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrClosed, "a snapshot must not read from a closed DB")

	// What is made afterwards reports the error when it is used.
	it := db.NewIterator(nil, nil)
	require.ErrorIs(t, it.Err(), engine.ErrClosed, "a closed DB must refuse a scan")

	lateSnapshot := db.GetSnapshot()
	it = lateSnapshot.NewIterator(nil, nil)
	require.ErrorIs(t, it.Close(), engine.ErrClosed, "a snapshot of a closed DB must refuse a scan")

	optimistic := db.BeginOptimistic()
	require.ErrorIs(t, optimistic.Commit(), engine.ErrClosed, "an optimistic transaction of a closed DB must not commit")

	locking := db.Begin()
	it = locking.NewIterator(nil, nil)
	require.ErrorIs(t, it.Err(), engine.ErrClosed, "a locking transaction of a closed DB must refuse a scan")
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
