package engine_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// Most of these tests run in a synctest bubble, where synctest.Wait returns once every
// other goroutine is asleep or has ended.

// A sleeper is a goroutine in tree.waitUntil, with a condition that the test controls.
type sleeper struct {
	mayGo  atomic.Bool
	looks  atomic.Int64 // how often the condition has been asked
	result chan error
}

func startSleeper(db *testDB) *sleeper {
	db.t.Helper()
	s := &sleeper{result: make(chan error, 1)}
	go func() {
		s.result <- db.InnerWaitUntil(func() bool {
			s.looks.Add(1)
			return s.mayGo.Load()
		})
	}()
	db.t.Cleanup(func() {
		s.mayGo.Store(true)
		db.InnerWakeAll()
	})
	synctest.Wait()
	require.Empty(db.t, s.result, "waitUntil must sleep while its condition is false")
	s.looks.Store(0)
	return s
}

// wasWoken waits until nothing more happens, and reports whether the sleeper has looked again.
func (s *sleeper) wasWoken() bool {
	synctest.Wait()
	return s.looks.Load() > 0
}

// requireEnded waits until nothing more happens, and returns the result that must have come by then.
func requireEnded(t *testing.T, result <-chan error, promise string) error {
	t.Helper()
	synctest.Wait()
	require.Len(t, result, 1, "it is still waiting, but %s", promise)
	return <-result
}

func TestAConditionIsAskedWithTheTreesMutexHeld(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		wasLocked := false
		answer := func(result bool) func() bool {
			wasLocked = false
			return func() bool {
				wasLocked = db.treeIsLocked()
				return result
			}
		}

		require.False(t, db.InnerIsTrueNow(answer(false)), "isTrueNow must return the condition's answer")
		require.True(t, db.InnerIsTrueNow(answer(true)), "isTrueNow must return the condition's answer")
		require.True(t, wasLocked, "isTrueNow must hold tree.mu while it asks")

		result := runUntilItWaits(func() error { return db.InnerWaitUntil(answer(true)) })
		require.Len(t, result, 1, "waitUntil must not sleep if its condition is true already")
		require.NoError(t, <-result, "waitUntil")
		require.True(t, wasLocked, "waitUntil must hold tree.mu while it asks")

		result = runUntilItWaits(func() error { return db.InnerWaitWhile(answer(false)) })
		require.Len(t, result, 1, "waitWhile must not sleep if its condition is false already")
		require.NoError(t, <-result, "waitWhile")
		require.True(t, wasLocked, "waitWhile must hold tree.mu while it asks")
		require.False(t, db.treeIsLocked(), "tree.mu must be free afterwards")
	})
}

// Without the mutex, wakeAll could fall between a sleeper's last look and its going to sleep.
func TestWakeAllAndNextCompactionTakeTheTreesMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db,
		engine.TreeCall{Name: "wakeAll", Run: db.InnerWakeAll},
		engine.TreeCall{Name: "nextCompaction", Run: func() { db.InnerNextCompaction(&version.Version{}) }},
	)
}

func TestASleeperThatIsWokenTooSoonSleepsOn(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		s := startSleeper(db)

		db.InnerWakeAll()
		synctest.Wait()
		require.Empty(t, s.result, "the condition is still false")

		s.mayGo.Store(true)
		db.InnerWakeAll()
		require.NoError(t, requireEnded(t, s.result, "the condition is true"))
	})
}

// bothWaits has waitUntil and waitWhile, each as a wait that ends when mayGo is true.
var bothWaits = map[string]func(db *testDB, mayGo func() bool) error{
	"waitUntil": func(db *testDB, mayGo func() bool) error { return db.InnerWaitUntil(mayGo) },
	"waitWhile": func(db *testDB, mayGo func() bool) error { return db.InnerWaitWhile(func() bool { return !mayGo() }) },
}

func TestAfterEachSleepTheStatusCountsFirstAndThenTheCondition(t *testing.T) {
	for name, wait := range bothWaits {
		for _, failure := range []error{nil, simdisk.ErrIO} {
			waittest.Bubble(t, func(t *testing.T) {
				db := newTestDB(t, manualWork)
				var mayGo atomic.Bool
				call := waittest.Start(func() error { return wait(db, mayGo.Load) })
				for range 3 {
					db.InnerWakeAll()
					require.ErrorIs(t, call.Result(), waittest.ErrStillWaiting, "%s has been woken too soon", name)
				}

				mayGo.Store(true)
				if failure != nil {
					_ = db.InnerFail(failure)
				}
				db.InnerWakeAll()
				require.ErrorIs(t, call.Result(), failure, "%s, when its condition lets it go and the DB's failure is %v", name, failure)
			})
		}
	}
}

// A failure that came between that look and the sleep would wake nobody.
func TestAWaitLooksAtTheStatusOnlyOnceItHasTheMutex(t *testing.T) {
	for name, wait := range bothWaits {
		db := newTestDB(t, manualWork)
		db.TreeMutex().Lock()
		call := startCall(func() error { return wait(db, func() bool { return true }) })
		failing := startCall(func() error { return db.InnerFail(simdisk.ErrIO) })
		db.TreeMutex().Unlock()

		require.ErrorIs(t, failing.result(), simdisk.ErrIO, "fail")
		require.ErrorIs(t, call.result(), simdisk.ErrIO, "%s, when the DB has failed while it waited for tree.mu", name)
		require.False(t, db.treeIsLocked(), "%s must release tree.mu after an error too", name)
	}
}

func TestAReadOnlyDBRefusesAWaitButAnswersAQuestion(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()
	db.opts.ReadOnly = true
	db.open()

	for name, wait := range bothWaits {
		require.ErrorIs(t, wait(db, func() bool { return true }), engine.ErrReadOnly, "%s must return any error of checkWritable", name)
	}
	require.True(t, db.InnerIsTrueNow(func() bool { return true }), "isTrueNow must return the condition's answer, whatever the status")
}

func TestEveryChangeOfTheTreeWakesEverySleeper(t *testing.T) {
	for _, change := range []struct {
		name string
		make func(db *testDB)
	}{
		{"wakeAll", func(db *testDB) { db.InnerWakeAll() }},
		{"rotateMemtable", func(db *testDB) { db.rotate() }},
		{"dropImmutable", func(db *testDB) { db.InnerDropImmutable() }},
		{"install", func(db *testDB) { db.compactLevel(0) }},
		{"install, of one more table in L0", func(db *testDB) { db.InstallInMemory(addingTablesWithoutFiles(0, 1, 100)) }},
		{"install, of a table in L3", func(db *testDB) { db.InstallInMemory(addingTablesWithoutFiles(3, 1, 100)) }},
		{"apply, with a huge write", func(db *testDB) { db.put("huge", valueOfSize(2000)) }},
	} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 1000})
			db.flushOverlappingTables(1)
			db.put("b", "1")
			if change.name == "dropImmutable" {
				db.rotate()
			}
			sleepers := []*sleeper{startSleeper(db), startSleeper(db), startSleeper(db)}

			change.make(db)
			synctest.Wait()
			for i, s := range sleepers {
				require.NotZero(t, s.looks.Load(), "%s must wake all three sleepers, but number %d sleeps on", change.name, i+1)
			}
		})
	}
}

func TestAnOrdinaryWriteWakesNobody(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		s := startSleeper(db)

		db.put("a", "1")
		synctest.Wait()
		require.Zero(t, s.looks.Load(), "a small write makes no work due")
	})
}

func TestAFailureEndsEveryWait(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		sleepers := []*sleeper{startSleeper(db), startSleeper(db)}

		db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		require.Error(t, db.Put([]byte("a"), []byte("1")))

		for _, s := range sleepers {
			require.ErrorIs(t, requireEnded(t, s.result, "the DB has failed"), simdisk.ErrIO)
		}
		require.ErrorIs(t, db.InnerWaitUntil(func() bool { return true }), simdisk.ErrIO, "the failure counts for more than the condition")
		require.ErrorIs(t, db.InnerWaitWhile(func() bool { return false }), simdisk.ErrIO, "the failure counts for more than the condition")
	})
}

func TestCloseEndsEveryWait(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		sleepers := []*sleeper{startSleeper(db), startSleeper(db)}

		db.close()

		for _, s := range sleepers {
			require.ErrorIs(t, requireEnded(t, s.result, "the DB is closed"), engine.ErrClosed)
		}
	})
}

// The test holds the tree's mutex, which stops each call as it is about to wake the sleepers.
func TestAFailureOrACloseIsKnownBeforeTheSleepersAreWoken(t *testing.T) {
	for _, c := range []struct {
		name string
		call func(db *testDB) error
		want error
	}{
		{"fail", func(db *testDB) error { return db.InnerFail(simdisk.ErrIO) }, simdisk.ErrIO},
		{"close", func(db *testDB) error { return db.Close() }, engine.ErrClosed},
	} {
		db := newTestDB(t, manualWork)
		db.TreeMutex().Lock()
		returned := runUntilItWaits(func() error { return c.call(db) })
		seenBySleepers := db.InnerCheckWritable()
		db.TreeMutex().Unlock()
		result := <-returned

		require.ErrorIs(t, seenBySleepers, c.want, "%s (which returned %v) must change the status first, or the sleepers would go back to sleep", c.name, result)
	}
}
