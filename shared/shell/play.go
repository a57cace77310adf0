package shell

import (
	"errors"
	"fmt"
	"io"

	"example.com/terrace/shared/shell/script"
)

// Play runs a whole script. It stops at the first line that does not parse or
// whose event cfg.Emit rejects; the error starts with the name and that line.
func Play(cfg Config, name string, text io.Reader) (err error) {
	at := func(line script.Line, err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("%s:%d: %w", name, line.Number, err)
	}
	emit := cfg.Emit
	cfg.Emit = func(e Event) error { return at(e.Line, emit(e)) }

	r, err := Start(cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	for line, err := range script.Lines(text) {
		if err != nil {
			return at(line, err)
		}
		if err := r.Run(line); errors.Is(err, ErrExit) {
			break
		} else if err != nil {
			return err
		}
	}
	return r.Finish()
}

// Transcribe returns an Emit that writes a transcript and rejects any problem.
func Transcribe(w io.Writer) func(Event) error {
	return func(e Event) error {
		if e.Problem != nil {
			return fmt.Errorf("%s: %w", e.Line, e.Problem)
		}
		_, err := fmt.Fprintln(w, e)
		return err
	}
}
