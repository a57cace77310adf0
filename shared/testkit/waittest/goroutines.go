package waittest

import (
	"runtime"
	"slices"
	"strings"
)

// Go has no call that asks whether a goroutine is waiting for a mutex, and package
// synctest does not count such a wait as being blocked. But a dump of all stacks is
// taken at one instant, and says so in each stack's first line:
//
//	goroutine 7 [sync.Mutex.Lock, synctest bubble 1]:
//	goroutine 8 [select (durable), synctest bubble 1]:
//
// A durable wait is one that only another goroutine of the bubble, or its clock, can end.

// A goroutine is one stack of such a dump.
type goroutine struct {
	state string // the first line, from its bracket on
	stack string
}

func (g goroutine) isIn(states ...string) bool {
	return slices.ContainsFunc(states, func(state string) bool {
		return strings.HasPrefix(g.state, state)
	})
}

func (g goroutine) waitsForMutex() bool {
	return g.isIn("sync.Mutex.", "sync.RWMutex.")
}

// mayGoOn reports whether g can get any further without help. The waits that need
// help are listed, because the runtime has many others, such as for the garbage collector.
func (g goroutine) mayGoOn() bool {
	if strings.Contains(g.state, "synctest bubble") {
		return !g.waitsForMutex() && !strings.Contains(g.state, "(durable)")
	}
	return !g.isIn("sync.", "chan ", "select", "synctest.", "coroutine")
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
		_, state, _ := strings.Cut(header, " [")
		all = append(all, goroutine{state: state, stack: stack})
	}
	return all[1:]
}

// othersAllWait reports whether the caller is the only goroutine that can go on.
func othersAllWait() bool {
	return !slices.ContainsFunc(otherGoroutines(), goroutine.mayGoOn)
}
