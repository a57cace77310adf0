// Package waittest is for tests of code that waits. Such a test should not depend on
// the scheduler or the clock, and should fail, and not hang, if a wait never ends.
package waittest

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

// longestTest is a time on the simulated clock that no test has a reason to reach.
const longestTest = 24 * time.Hour

// Bubble runs a test under synctest.Test. There the clock is simulated, and jumps ahead
// once every goroutine is blocked. So even a long timeout takes no real time.
//
// synctest.Test hangs if a goroutine never gets a mutex, or sets one timer after another
// for ever. Bubble panics instead, which is the only way to end such a test.
func Bubble(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	name := t.Name()
	stopWatching := watchMutexes(name)
	defer stopWatching()

	synctest.Test(t, func(t *testing.T) {
		alarm := time.AfterFunc(longestTest, func() {
			panic(fmt.Sprintf("%s is stuck: a call has not returned after %v on the simulated clock", name, longestTest))
		})
		t.Cleanup(func() { alarm.Stop() })
		test(t)
	})
}

// AdvanceClock moves a bubble's clock on.
func AdvanceClock(duration time.Duration) {
	<-time.After(duration)
}

// ErrStillWaiting is the result of a Call that has not returned.
var ErrStillWaiting = errors.New("still waiting")

// A Call is a call that may block, on a goroutine of its own.
type Call struct {
	returned chan struct{}
	err      error
}

// Start makes a call in a bubble. It returns when every goroutine has gone as far as it
// can, so calls that are started one after another arrive in that order.
func Start(call func() error) *Call {
	c := &Call{returned: make(chan struct{})}
	go func() {
		c.err = call()
		close(c.returned)
	}()
	synctest.Wait()
	return c
}

// Result lets every goroutine go as far as it can without the clock moving. It then
// returns the call's result, or ErrStillWaiting if there is none yet.
func (c *Call) Result() error {
	synctest.Wait()
	select {
	case <-c.returned:
		return c.err
	default:
		return ErrStillWaiting
	}
}

// Wait returns the call's result, however far the clock has to move for that.
func (c *Call) Wait() error {
	<-c.returned
	return c.err
}
