package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// showProgress shows a long command's status on one line of w until stop is
// called, but only on a terminal: a transcript must be the same on every run.
func showProgress(w io.Writer, status func() string) (stop func()) {
	if !isTerminal(w) {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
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
