package engine_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// A startedCall is a function that runs on a goroutine of its own.
type startedCall struct {
	isWaiting bool // whether it had stopped to wait when startCall returned
	done      <-chan struct{}
	err       error
}

// startCall returns once run has returned, or waits for a mutex or for resume.
func startCall(run func() error) *startedCall {
	call := &startedCall{}
	call.isWaiting, call.done = waittest.StartUntilItWaits(func() {
		call.err = run()
	})
	return call
}

// newPause returns two functions. A call of pause waits until resume has been called,
// or the test ends.
func newPause(t *testing.T) (pause, resume func()) {
	var paused sync.WaitGroup
	paused.Add(1)
	resume = sync.OnceFunc(paused.Done)
	t.Cleanup(resume)
	return paused.Wait, resume
}

// pauseNext holds up the next matching disk operation, in a way that startCall notices.
func (db *testDB) pauseNext(kind simdisk.Kind, suffix string) (resume func()) {
	pause, resume := newPause(db.t)
	db.disk.OnNext(kind, suffix, func() error {
		pause()
		return nil
	})
	return resume
}

// result waits for the call to return.
func (c *startedCall) result() error {
	<-c.done
	return c.err
}

// treeIsLocked reports whether somebody holds the tree's mutex. A hook asks this
// before it uses the DB, so that a test fails where it would otherwise hang.
func (db *testDB) treeIsLocked() bool {
	if !db.TreeMutex().TryLock() {
		return true
	}
	db.TreeMutex().Unlock()
	return false
}

// requireEachTakesTheTreeMutex makes each call while the test holds the mutex.
func requireEachTakesTheTreeMutex(t *testing.T, db *testDB, calls ...engine.TreeCall) {
	t.Helper()
	for _, treeCall := range calls {
		db.TreeMutex().Lock()
		call := startCall(func() error {
			treeCall.Run()
			return nil
		})
		db.TreeMutex().Unlock()
		<-call.done

		wasLeftLocked := db.treeIsLocked()
		if wasLeftLocked {
			db.TreeMutex().Unlock()
		}
		require.True(t, call.isWaiting, "tree.%s must take tree.mu, but it returned while the test held that", treeCall.Name)
		require.False(t, wasLeftLocked, "tree.%s must release tree.mu", treeCall.Name)
	}
}

// requireNoneTakesTheTreeMutex makes each call while the test holds the mutex.
func requireNoneTakesTheTreeMutex(t *testing.T, db *testDB, calls ...engine.TreeCall) {
	t.Helper()
	for _, treeCall := range calls {
		takesMutex := waittest.TakesMutex(db.TreeMutex(), treeCall.Run)
		require.False(t, takesMutex, "tree.%s must not take tree.mu", treeCall.Name)
	}
}
