package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// maxTyped is where the line editor stops taking characters.
const maxTyped = 4096

// An editor reads lines from a terminal, with history and line editing.
type editor struct {
	keyboard *os.File
	screen   io.Writer
	terminal *term.Terminal
}

func newEditor(keyboard *os.File, screen io.Writer, prompt string) *editor {
	type readWriter struct {
		io.Reader
		io.Writer
	}
	terminal := term.NewTerminal(readWriter{keyboard, screen}, prompt)
	terminal.AutoCompleteCallback = tabToSpace
	return &editor{keyboard: keyboard, screen: screen, terminal: terminal}
}

// tabToSpace is called for each key. Without it the terminal would drop a
// pasted tab, and so join two words.
func tabToSpace(line string, cursor int, key rune) (newLine string, newCursor int, handled bool) {
	if key != '\t' {
		return "", 0, false
	}
	return line[:cursor] + " " + line[cursor:], cursor + 1, true
}

// readLine holds the terminal in raw mode only while a line is being typed,
// so that Ctrl-C stops a long command as it would any program.
func (e *editor) readLine() (string, error) {
	fd := int(e.keyboard.Fd())
	usualMode, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	line, err := e.readInRawMode(fd)
	err = errors.Join(err, term.Restore(fd, usualMode))

	if errors.Is(err, io.EOF) {
		fmt.Fprintln(e.screen) // Ctrl-D has left the cursor behind the prompt.
	}
	return line, err
}

func (e *editor) readInRawMode(fd int) (string, error) {
	// The window may have been resized since the last line.
	width, height, err := term.GetSize(fd)
	if err == nil && width > 0 {
		if err := e.terminal.SetSize(width, height); err != nil {
			return "", err
		}
	}
	return e.terminal.ReadLine()
}
