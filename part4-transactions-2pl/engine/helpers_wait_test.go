package engine_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/mutextest"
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
	call.isWaiting, call.done = mutextest.Start(func() {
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

// squeezeBetween runs two functions with mu held: before while call is waiting for mu,
// and after at the moment when call first unlocks it.
//
// A sync.Mutex that has kept somebody waiting for a millisecond serves its queue in
// order, and Unlock then gives the processor to the next in line. We bring that about,
// with only one processor. No correct code can fail because of the timing.
func squeezeBetween(mu *sync.Mutex, before, call, after func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	mu.Lock()
	_, callDone := waittest.StartUntilItWaits(call)
	_, afterDone := waittest.StartUntilItWaits(func() {
		mu.Lock()
		defer mu.Unlock()
		after()
	})
	before()
	time.Sleep(2 * time.Millisecond)

	// The call wakes up, finds the mutex taken again, and notices how long it has waited.
	mu.Unlock()
	mu.Lock()
	for range 3 {
		runtime.Gosched()
	}
	mu.Unlock()
	<-callDone
	<-afterDone
}
