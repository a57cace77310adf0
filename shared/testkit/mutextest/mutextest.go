// Package mutextest tells a test whether a call is waiting for a mutex.
//
// To sleep for a while and see whether the call has returned would make the result depend
// on the machine's load. Package testing/synctest cannot help, because it does not count a
// wait for a mutex as being blocked. So we ask the runtime what the goroutine is doing.
package mutextest

import (
	"bytes"
	"runtime"
)

// Start calls f on a new goroutine. It returns as soon as f has either returned or begun
// to wait for something of package sync, and reports whether it waits. The channel is
// closed when f returns.
func Start(f func()) (isWaiting bool, done <-chan struct{}) {
	started := make(chan []byte, 1)
	returned := make(chan struct{})
	go func() {
		defer close(returned)
		started <- headingOfThisGoroutine()
		f()
	}()

	heading := <-started
	for {
		select {
		case <-returned:
			return false, returned
		default:
			if waits(heading) {
				return true, returned
			}
			runtime.Gosched()
		}
	}
}

// headingOfThisGoroutine returns the start of its stack trace, such as "goroutine 7 ".
func headingOfThisGoroutine() []byte {
	trace := make([]byte, 64)
	runtime.Stack(trace, false)
	words := bytes.SplitAfter(trace, []byte(" "))
	return bytes.Join(words[:2], nil)
}

// waits finds a goroutine among all stack traces. Its first line says what it is doing,
// as in "goroutine 7 [sync.Mutex.Lock]:".
func waits(heading []byte) bool {
	traces := make([]byte, 256<<10)
	length := runtime.Stack(traces, true)
	_, trace, _ := bytes.Cut(traces[:length], heading)
	_, state, _ := bytes.Cut(trace, []byte("["))
	return bytes.HasPrefix(state, []byte("sync."))
}
