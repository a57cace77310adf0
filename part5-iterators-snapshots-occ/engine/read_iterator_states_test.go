package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// These tests make every kind of move in every state that an iterator can be in.

// iteratorMoves are for an iterator whose upper bound is "x".
var iteratorMoves = map[string]func(*engine.DBIter){
	"First":                       (*engine.DBIter).First,
	"Next":                        (*engine.DBIter).Next,
	"Seek":                        func(it *engine.DBIter) { it.Seek([]byte("a")) },
	"a Seek past the upper bound": func(it *engine.DBIter) { it.Seek([]byte("z")) },
	"a loop over All":             func(it *engine.DBIter) { it.All()(func(_, _ []byte) bool { return false }) },
}

// iteratorPositions take a new iterator to each kind of position.
var iteratorPositions = map[string]func(*engine.DBIter){
	"new":        func(*engine.DBIter) {},
	"at a key":   (*engine.DBIter).First,
	"at its end": func(it *engine.DBIter) { it.Seek([]byte("w")) },
}

// iteratorOverAReplacedTable returns an iterator that is the last reader of a table, which
// has the keys "a" and "b". The DB has one other table.
func iteratorOverAReplacedTable(t *testing.T) (*testDB, *engine.DBIter) {
	t.Helper()
	db := newHandBuiltDB(t)
	replaced := db.addTable(0, valueEntry("a", 1, "1"), valueEntry("b", 2, "2"))
	it := db.NewIterator(nil, []byte("x"))
	db.addTable(0, valueEntry("c", 3, "3"))
	db.retireTable(replaced)
	return db.testDB, it
}

// requireStopped checks that an iterator is at no key, and has the wanted error, which may be nil.
func requireStopped(t *testing.T, it *engine.DBIter, want error, when string) {
	t.Helper()
	require.False(t, it.Valid(), "Valid %s", when)
	require.Nil(t, it.Key(), "Key %s", when)
	require.Nil(t, it.Value(), "Value %s", when)
	require.ErrorIs(t, it.Err(), want, "Err %s", when)
}

func TestEveryMoveFailsOnceTheIteratorOrItsDBHasEnded(t *testing.T) {
	reason := errors.New("the reason")
	endings := []struct {
		name string
		end  func(*testDB, *engine.DBIter)
		want error
	}{
		{"Close", func(_ *testDB, it *engine.DBIter) { require.NoError(t, it.Close()) }, engine.ErrClosed},
		{"the DB's Close", func(db *testDB, _ *engine.DBIter) { db.close() }, engine.ErrClosed},
		{"release", func(_ *testDB, it *engine.DBIter) { it.ReleaseWith(reason) }, reason},
		{"release and Close", func(_ *testDB, it *engine.DBIter) {
			it.ReleaseWith(reason)
			require.NoError(t, it.Close(), "Close of a sound iterator that has been released")
			requireStopped(t, it, nil, "after release and Close")
		}, reason},
	}
	for _, ending := range endings {
		for position, moveThere := range iteratorPositions {
			for name, move := range iteratorMoves {
				when := fmt.Sprintf("of an iterator that was %s, after %s and %s", position, ending.name, name)
				db, it := iteratorOverAReplacedTable(t)
				moveThere(it)
				ending.end(db, it)
				require.NoError(t, it.Err(), "Err after %s, before any move", ending.name)

				move(it)

				requireStopped(t, it, ending.want, when)
				require.ErrorIs(t, it.Close(), ending.want, "Close %s", when)
				db.requireNothingPinned()
			}
		}
	}
}

func TestAFailedIteratorKeepsItsErrorAndStillReleasesItsTables(t *testing.T) {
	for name, move := range iteratorMoves {
		db, it := iteratorOverAReplacedTable(t)
		db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		it.First()

		move(it)
		requireStopped(t, it, simdisk.ErrIO, "after a failed read and "+name)
		require.ErrorIs(t, it.Close(), simdisk.ErrIO, "Close after a failed read")
		require.Len(t, db.files(".sst"), 1, "Close of a failed iterator must delete the table that only it was reading")

		require.ErrorIs(t, it.Close(), simdisk.ErrIO, "a second Close after a failed read")
		move(it)
		requireStopped(t, it, simdisk.ErrIO, "after a failed read, Close and "+name)
	}
}

func TestEveryMethodWorksOnAnIteratorThatNeverOpened(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()
	for name, move := range iteratorMoves {
		it := db.NewIterator(nil, []byte("x"))
		move(it)
		requireStopped(t, it, engine.ErrClosed, "of a closed DB's iterator, after "+name)
		require.ErrorIs(t, it.Close(), engine.ErrClosed, "Close of a closed DB's iterator")
		require.ErrorIs(t, it.Close(), engine.ErrClosed, "a second Close of a closed DB's iterator")
	}
}

func TestASoundIteratorClosesWithNoErrorAfterItsDB(t *testing.T) {
	for position, moveThere := range iteratorPositions {
		db, it := iteratorOverAReplacedTable(t)
		moveThere(it)
		db.close()

		require.NoError(t, it.Close(), "Close of an iterator that is %s, and has not moved since its DB was closed", position)
		requireStopped(t, it, nil, "after that Close")
		db.requireNothingPinned()
	}
}

func TestAMergeThatCloseInterruptsEndsAScanWithErrClosed(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(1, tombstoneEntry("a", 1))
	db.addTable(1, valueEntry("b", 2, "2"))
	it := db.NewIterator(nil, nil)

	// The DB closes at the tombstone, so the merge fails to get to the second table.
	it.Explain(func(engine.Decision) {
		_ = db.Close()
		db.disk.SetHook(func(simdisk.Op) error { return simdisk.ErrIO })
	})
	it.First()
	db.disk.SetHook(nil)

	require.ErrorIs(t, it.Close(), engine.ErrClosed, "the merge's error must pass through status.readError")
}

func TestAFailureInNextLeavesNoKeyOrValueBehind(t *testing.T) {
	for _, size := range []int{5000, 100_000} { // The merge fails at the first size, and its Value at the second.
		db := newHandBuiltDB(t)
		db.addTable(0, valueEntry("a", 1, valueOfSize(5000)), valueEntry("b", 2, valueOfSize(size)), valueEntry("c", 3, ""))
		it := db.NewIterator(nil, nil)
		it.First()

		db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		it.Next()

		requireStopped(t, it, simdisk.ErrIO, fmt.Sprintf("after Next has failed to read a value of %d bytes", size))
		require.ErrorIs(t, it.Close(), simdisk.ErrIO)
	}
}
