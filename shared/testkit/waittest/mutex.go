package waittest

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"example.com/terrace/shared/testkit/mutextest"
)

// Go has no call that asks whether a goroutine is waiting for a mutex. But a dump of all
// stacks is taken at one instant, and says so in each stack's first line:
//
//	goroutine 7 [sync.Mutex.Lock, synctest bubble 1]:
//	goroutine 8 [select (durable), synctest bubble 1]:
//
// A durable wait is one that only another goroutine of the bubble, or its clock, can end.

// A goroutine is one stack of such a dump.
type goroutine struct {
	header string
	stack  string
}

func (g goroutine) waitsForMutex() bool {
	return strings.Contains(g.header, "[sync.Mutex.") || strings.Contains(g.header, "[sync.RWMutex.")
}

// mayGoOn reports whether g can get any further without help.
func (g goroutine) mayGoOn() bool {
	if strings.Contains(g.header, "synctest bubble") {
		return !g.waitsForMutex() && !strings.Contains(g.header, "(durable)")
	}
	return strings.Contains(g.header, "[running") || strings.Contains(g.header, "[runnable")
}

// otherGoroutines returns all goroutines but the caller's.
func otherGoroutines() []goroutine {
	dump := make([]byte, 64<<10)
	size := runtime.Stack(dump, true)
	for size == len(dump) {
		dump = make([]byte, 4*len(dump))
		size = runtime.Stack(dump, true)
	}

	var all []goroutine
	for stack := range strings.SplitSeq(string(dump[:size]), "\n\n") {
		header, _, _ := strings.Cut(stack, "\n")
		all = append(all, goroutine{header: header, stack: stack})
	}
	return all[1:]
}

// findStuck returns a goroutine that waits for a mutex, if nobody is left to unlock it.
func findStuck(goroutines []goroutine) (stuck goroutine, found bool) {
	for _, g := range goroutines {
		if g.mayGoOn() {
			return goroutine{}, false
		}
		if g.waitsForMutex() {
			stuck = g
			found = true
		}
	}
	return stuck, found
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
				panic(fmt.Sprintf("%s is stuck: this goroutine waits for a mutex, and whoever holds it is waiting too, or has returned without unlocking it\n\n%s", testName, stuck.stack))
			}
		}
	})
	return func() {
		close(stopped)
		watcher.Wait()
	}
}

// TakesMutex reports whether a call locks mu. It holds mu itself until the call has
// either returned or begun to wait. It is for use outside a bubble.
func TakesMutex(mu *sync.Mutex, call func()) bool {
	mu.Lock()
	isWaiting, done := mutextest.Start(call)
	mu.Unlock()
	<-done
	return isWaiting
}
