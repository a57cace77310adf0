// Package meanwhile lets a test show that one operation does not wait for another.
//
// The test stops the first operation midway, in a hook or a callback, and calls Do from
// there. If the second operation needs a lock that the first holds, the test fails at
// once. It does not hang, and no time limit decides the result.
package meanwhile

import (
	"regexp"
	"runtime"
	"time"
)

// Do runs work on another goroutine, and reports whether it has finished. It gives up
// only when work, and every other goroutine, waits for a lock or a channel. Then work
// is left waiting, and may go on later.
func Do(work func()) (finished bool) {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()

	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return true
		case <-ticker.C:
			if allOthersWait() {
				return isClosed(done) // It may have finished just before we looked.
			}
		}
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// In a dump of the stacks, each goroutine has a heading such as "goroutine 7 [chan receive]:".
var (
	anyHeading     = regexp.MustCompile(`(?m)^goroutine \d+ `)
	waitingHeading = regexp.MustCompile(`(?m)^goroutine \d+ .*\[(sync\.|chan |select|coroutine)`)
)

// allOthersWait reports whether the caller is the only goroutine that can run.
func allOthersWait() bool {
	stacks := allStacks()
	all := len(anyHeading.FindAllIndex(stacks, -1))
	waiting := len(waitingHeading.FindAllIndex(stacks, -1))
	return all-waiting == 1
}

// allStacks dumps the stacks of all goroutines, as they are at one instant.
func allStacks() []byte {
	for size := 64 << 10; ; size *= 2 {
		buf := make([]byte, size)
		n := runtime.Stack(buf, true)
		if n < size {
			return buf[:n]
		}
	}
}
