package waittest

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAtFirstUnlockLooksBetweenTwoCriticalSections(t *testing.T) {
	var mu sync.Mutex
	sections := 0
	lockTwice := func() {
		for range 2 {
			mu.Lock()
			sections++
			mu.Unlock()
		}
	}

	seen := 0
	AtFirstUnlock(&mu, lockTwice, func() { seen = sections })
	require.Equal(t, 1, seen, "the critical sections that had run when look did")
}
