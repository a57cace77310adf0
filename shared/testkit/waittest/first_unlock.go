package waittest

import (
	"runtime"
	"sync"
	"time"
)

// starvingAfter is longer than the wait after which a sync.Mutex takes a waiter to be starving.
const starvingAfter = 1100 * time.Microsecond

// AtFirstUnlock runs call, which is to lock mu. At the moment when call first unlocks it,
// look runs with mu held. So look sees all that call has done under the mutex, and nothing
// that it does afterwards, even if it locks mu again at once. It is for use outside a bubble.
//
// Usually a goroutine that unlocks a mutex runs on, and can take it back before any waiter
// wakes. But once a waiter has been passed over for a millisecond, Unlock hands the mutex
// and the processor straight to the next in line. We bring that about.
func AtFirstUnlock(mu sync.Locker, call, look func()) {
	CutIn(mu, call, func() {}, look)
}

// CutIn is AtFirstUnlock, but also runs change, with mu held, while call waits to lock it.
// So a call that has looked at something before it took the mutex has an outdated answer.
func CutIn(mu sync.Locker, call, change, look func()) {
	processors := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(processors)

	mu.Lock()
	_, called := StartUntilItWaits(call)
	change()
	_, looked := StartUntilItWaits(func() {
		mu.Lock()
		defer mu.Unlock()
		look()
	})
	<-time.After(starvingAfter)

	// This wakes the call only for it to find that the mutex is taken again.
	mu.Unlock()
	mu.Lock()
	for !othersAllWait() {
		runtime.Gosched()
	}
	mu.Unlock()

	<-called
	<-looked
}
