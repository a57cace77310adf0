package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progressOn returns a way to show a long command's status on one line of w,
// or nil if w is no terminal: a transcript must be the same on every run.
func progressOn(w io.Writer) func(status func() string) (stop func()) {
	if !isTerminal(w) {
		return nil
	}
	const clearLine = "\r\x1b[K"
	return func(status func() string) func() {
		done := make(chan struct{})
		var shown sync.WaitGroup
		shown.Go(func() {
			tick := time.NewTicker(200 * time.Millisecond)
			defer tick.Stop()
			for {
				select {
				case <-tick.C:
					fmt.Fprint(w, clearLine, status())
				case <-done:
					fmt.Fprint(w, clearLine)
					return
				}
			}
		})
		return func() {
			close(done)
			shown.Wait()
		}
	}
}
