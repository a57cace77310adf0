package shell

import (
	"strings"

	"example.com/terrace/shared/shell/script"
)

// Event is a command's result, or the news that it is waiting for one.
type Event struct {
	Line    script.Line
	Result  Result
	Resumed bool  // an earlier event said that this command was blocked
	Problem error // an unmet expectation or an unexpected error
}

// String gives the event as a transcript shows it.
func (e Event) String() string { return e.format(e.Line.String()) }

// WithoutLabel is String for a place that already says whose command it was.
func (e Event) WithoutLabel() string { return e.format(e.Line.Command()) }

func (e Event) format(command string) string {
	first, rest := e.Result.Lines()
	if e.Resumed {
		command = "… " + command
	}
	if first != string(OK) || len(rest) == 0 {
		command += " → " + first
	}
	return strings.Join(append([]string{command}, rest...), "\n  ")
}
