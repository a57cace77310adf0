package waittest

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACallIsStillWaitingUntilItReturns(t *testing.T) {
	Bubble(t, func(t *testing.T) {
		errLate := errors.New("late")
		call := Start(func() error {
			AdvanceClock(time.Hour)
			return errLate
		})

		require.ErrorIs(t, call.Result(), ErrStillWaiting, "Result must not move the clock")
		require.ErrorIs(t, call.Wait(), errLate, "Wait must move the clock")
		require.ErrorIs(t, call.Result(), errLate)
	})
}

func TestTakesMutexTellsWhetherACallLocks(t *testing.T) {
	var mu sync.Mutex
	calls := 0
	withMutex := func() {
		mu.Lock()
		defer mu.Unlock()
		calls++
	}

	require.True(t, TakesMutex(&mu, withMutex))
	require.False(t, TakesMutex(&mu, func() { calls++ }))
	require.Equal(t, 2, calls, "both calls must have run to their ends")
}

// A stuck test panics, so each runs in a process of its own.
func TestAStuckTestFailsAndSaysWhy(t *testing.T) {
	stuckTests := map[string]func(*testing.T){
		"waits for a mutex": func(*testing.T) {
			var mu sync.Mutex
			mu.Lock()
			_ = Start(func() error {
				mu.Lock()
				defer mu.Unlock()
				return nil
			})
		},
		"on the simulated clock": func(*testing.T) {
			for {
				AdvanceClock(time.Minute)
			}
		},
	}
	const variable = "WAITTEST_STUCK"
	wayToGetStuck := os.Getenv(variable)
	if wayToGetStuck != "" {
		Bubble(t, stuckTests[wayToGetStuck])
	}

	for reason := range stuckTests {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		child.Env = append(os.Environ(), variable+"="+reason)
		output, err := child.CombinedOutput()

		require.Error(t, err, "a stuck test must fail")
		require.Contains(t, string(output), t.Name()+" is stuck")
		require.Contains(t, string(output), reason)
	}
}
