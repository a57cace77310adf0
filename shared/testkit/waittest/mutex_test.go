package waittest

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACallWaitsOnlyForAMutexThatIsTaken(t *testing.T) {
	var mu sync.RWMutex
	isWaiting, _ := StartUntilItWaits(mu.RLock)
	require.False(t, isWaiting, "nobody holds the mutex")

	isWaiting, done := StartUntilItWaits(mu.Lock)
	require.True(t, isWaiting, "a reader holds the mutex")
	mu.RUnlock()
	<-done
}

// The sleep stands for slow work. It puts no steps in order.
func TestWaitingForAGoroutineThatIsBusyDoesNotCount(t *testing.T) {
	var mu sync.Mutex
	mu.Lock()
	go func() {
		time.Sleep(30 * time.Millisecond)
		mu.Unlock()
	}()
	require.True(t, Meanwhile(mu.Lock))
}

func TestWaitingForTheCallersChannelCounts(t *testing.T) {
	released := make(chan struct{})
	defer close(released)
	require.False(t, Meanwhile(func() { <-released }))
}

func TestAWaitForTheGarbageCollectorEndsByItself(t *testing.T) {
	waiter := goroutine{state: "sync.Mutex.Lock]:"}
	_, found := findStuck([]goroutine{waiter, {state: "GC assist wait]:"}})
	require.False(t, found)

	_, found = findStuck([]goroutine{waiter, {state: "chan receive]:"}})
	require.True(t, found)
}
