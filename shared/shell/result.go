package shell

import (
	"strings"

	"example.com/terrace/shared/shell/script"
)

// Kind is the sort of answer that a command gave.
type Kind string

// Except for Value and Rows, a Kind is the word that the shell prints.
const (
	OK       Kind = "ok"
	Value    Kind = "value"
	Rows     Kind = "rows"
	NotFound Kind = "not found"
	Blocked  Kind = "blocked"
	Conflict Kind = "conflict"
	Deadlock Kind = "deadlock"
	Skipped  Kind = "skipped"
	Error    Kind = "error"
)

// Result is a command's answer.
type Result struct {
	Kind    Kind
	Value   string   // if Kind is Value
	Rows    []Row    // if Kind is Rows
	Remark  string   // a few words of explanation
	Drawing []string // lines to show below the answer
}

// Row is one entry of a scan.
type Row struct{ Key, Value string }

func (r Row) String() string {
	return script.Row(r.Key, r.Value)
}

// Done is OK if err is nil, and otherwise an Error.
func Done(err error) Result {
	if err != nil {
		oneLine := strings.ReplaceAll(err.Error(), "\n", "; ")
		return Refuse(oneLine)
	}
	return Result{Kind: OK}
}

// Refuse is an Error that gives the reason.
func Refuse(reason string) Result {
	return Result{Kind: Error, Remark: reason}
}

// Found is a Value.
func Found(value []byte) Result {
	return Result{Kind: Value, Value: string(value)}
}

// Scanned is the Rows that a scan found, which may be none.
func Scanned(rows ...Row) Result {
	return Result{Kind: Rows, Rows: rows}
}

// Draw is an OK that consists of a drawing.
func Draw(lines []string) Result {
	return Result{Kind: OK, Drawing: lines}
}

// Aborted reports whether the command's transaction lost to another.
func (r Result) Aborted() bool {
	return r.Kind == Conflict || r.Kind == Deadlock
}

// String gives the answer as a script would expect it.
func (r Result) String() string {
	switch {
	case r.Kind == Value:
		return script.Quote(r.Value)
	case r.Kind == Rows && len(r.Rows) == 0:
		return "empty"
	case r.Kind == Rows:
		return strings.Join(r.rowWords(), " ")
	default:
		return string(r.Kind)
	}
}

func (r Result) rowWords() []string {
	words := make([]string, len(r.Rows))
	for i, row := range r.Rows {
		words[i] = row.String()
	}
	return words
}

// Lines gives the result for a person: one line of answer, and the lines to show
// below it. The answer is empty if it would only be "ok" above a drawing.
func (r Result) Lines() (answer string, below []string) {
	const longestAnswer = 72
	answer = r.String()
	below = r.Drawing

	// Rows that do not fit on one line get a line each.
	if len(r.Rows) > 1 && len(answer) > longestAnswer {
		answer = Count(len(r.Rows), "row")
		below = append(r.rowWords(), below...)
	}
	if r.Remark != "" {
		answer += "  (" + r.Remark + ")"
	}
	if r.Kind == OK && r.Remark == "" && len(below) > 0 {
		answer = ""
	}
	return answer, below
}
