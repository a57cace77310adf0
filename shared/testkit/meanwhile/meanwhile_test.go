package meanwhile_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/meanwhile"
)

func TestSlowWorkIsWaitedFor(t *testing.T) {
	ran := false
	finished := meanwhile.Do(func() {
		time.Sleep(30 * time.Millisecond)
		ran = true
	})
	require.True(t, finished)
	require.True(t, ran)
}

func TestWorkMayWaitForAGoroutineThatIsBusy(t *testing.T) {
	released := make(chan struct{})
	go func() {
		time.Sleep(30 * time.Millisecond)
		close(released)
	}()
	require.True(t, meanwhile.Do(func() { <-released }))
}

func TestWorkThatWaitsForTheCallerIsGivenUp(t *testing.T) {
	var mu sync.RWMutex
	mu.Lock()
	defer mu.Unlock()
	released := make(chan struct{})
	defer close(released)

	require.False(t, meanwhile.Do(mu.RLock), "the caller holds the mutex")
	require.False(t, meanwhile.Do(func() { <-released }), "only the caller closes the channel")
}
