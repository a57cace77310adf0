package mutextest_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/mutextest"
)

func TestACallWaitsOnlyForAMutexThatIsTaken(t *testing.T) {
	var mu sync.RWMutex
	isWaiting, _ := mutextest.Start(mu.RLock)
	require.False(t, isWaiting, "nobody holds the mutex")

	isWaiting, done := mutextest.Start(mu.Lock)
	require.True(t, isWaiting, "a reader holds the mutex")
	mu.RUnlock()
	<-done
}
