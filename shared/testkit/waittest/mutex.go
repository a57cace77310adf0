package waittest

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

// StartUntilItWaits calls f on a new goroutine. It returns when f has returned, or when
// f and all other goroutines wait for one another. It reports whether f waits, and the
// channel is closed when f returns. No time limit decides the result. It watches the
// whole process, so a test that uses it must not call t.Parallel.
func StartUntilItWaits(f func()) (isWaiting bool, done <-chan struct{}) {
	returned := make(chan struct{})
	go func() {
		defer close(returned)
		f()
	}()

	for {
		runtime.Gosched()
		if isClosed(returned) {
			return false, returned
		}
		if othersAllWait() {
			return !isClosed(returned), returned // It may have returned just before the dump.
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Meanwhile shows that one operation does not wait for another. A test stops the first
// midway, in a hook or a callback, and passes the second to Meanwhile from there. If the
// second needs a lock that the first holds, it is left waiting, and the result is false.
func Meanwhile(f func()) (finished bool) {
	isWaiting, _ := StartUntilItWaits(f)
	return !isWaiting
}

// TakesMutex reports whether a call locks mu. It holds mu itself until the call has
// either returned or begun to wait. It is for use outside a bubble.
func TakesMutex(mu *sync.Mutex, call func()) bool {
	mu.Lock()
	isWaiting, done := StartUntilItWaits(call)
	mu.Unlock()
	<-done
	return isWaiting
}

// findStuck returns a goroutine that waits for a mutex, if nobody is left to unlock it.
func findStuck(goroutines []goroutine) (stuck goroutine, found bool) {
	i := slices.IndexFunc(goroutines, goroutine.waitsForMutex)
	if i < 0 || slices.ContainsFunc(goroutines, goroutine.mayGoOn) {
		return goroutine{}, false
	}
	return goroutines[i], true
}

// watchMutexes panics once a goroutine is stuck on a mutex. The real clock decides only
// when we look, so a test that is merely slow does not fail.
func watchMutexes(testName string) (stop func()) {
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(500 * time.Millisecond):
			}
			stuck, found := findStuck(otherGoroutines())
			if found {
				const cause = "this goroutine waits for a mutex, and whoever holds it is waiting too, or has returned without unlocking it"
				panic(fmt.Sprintf("%s is stuck: %s\n\n%s", testName, cause, stuck.stack))
			}
		}
	})
	return func() {
		close(stopped)
		watcher.Wait()
	}
}
