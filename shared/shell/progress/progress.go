// Package progress keeps a person informed while something long runs.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// Show shows a long command's status on one line of w until stop is
// called, but only on a terminal: a transcript must be the same on every run.
func Show(w io.Writer, status func() string) (stop func()) {
	if !IsTerminal(w) {
		return func() {}
	}

	done := make(chan struct{})
	var drawer sync.WaitGroup
	drawer.Go(func() {
		redraw(w, status, done)
	})
	return func() {
		close(done)
		drawer.Wait()
	}
}

// clearLine tells a terminal to go to the start of the line, and to erase it.
const clearLine = "\r\x1b[K"

// redraw shows the status five times a second, until done is closed.
func redraw(w io.Writer, status func() string, done <-chan struct{}) {
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()

	for {
		select {
		case <-ticker.C:
			fmt.Fprint(w, clearLine, status())
		case <-done:
			fmt.Fprint(w, clearLine)
			return
		}
	}
}

// IsTerminal reports whether a person is watching w.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
