package shell

import (
	"fmt"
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

func (r Row) String() string { return script.Row(r.Key, r.Value) }

// Done is OK if err is nil, and otherwise an Error.
func Done(err error) Result {
	if err != nil {
		return Result{Kind: Error, Remark: strings.ReplaceAll(err.Error(), "\n", "; ")}
	}
	return Result{Kind: OK}
}

// Refuse is an Error that gives the reason.
func Refuse(reason string) Result { return Result{Kind: Error, Remark: reason} }

// Found is a Value.
func Found(value []byte) Result { return Result{Kind: Value, Value: string(value)} }

// Draw is an OK that consists of a drawing.
func Draw(lines []string) Result { return Result{Kind: OK, Drawing: lines} }

// Aborted reports whether the command's transaction lost to another.
func (r Result) Aborted() bool { return r.Kind == Conflict || r.Kind == Deadlock }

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

// Lines gives the answer for a person: its first line, then any drawing.
func (r Result) Lines() (first string, rest []string) {
	const longestRow = 72
	first = r.String()
	rest = r.Drawing
	if r.Kind == Rows && len(r.Rows) > 1 && len(first) > longestRow {
		first = Count(len(r.Rows), "row")
		rest = append(r.rowWords(), rest...)
	}
	if r.Remark != "" {
		first += "  (" + r.Remark + ")"
	}
	return first, rest
}

// matches reports whether this is the answer that a script expects.
func (r Result) matches(want []script.Word) bool {
	texts := make([]string, len(want))
	for i, w := range want {
		texts[i] = w.Text
	}
	text := script.Word{Text: strings.Join(texts, " "), Quoted: want[0].Quoted}
	switch {
	case text.Is(string(NotFound)):
		return r.Kind == NotFound || r.Kind == Rows && len(r.Rows) == 0
	case text.Is(string(Conflict)):
		return r.Aborted()
	case text.Is(string(Deadlock)), text.Is(string(Skipped)), text.Is(string(Error)):
		return text.Is(string(r.Kind))
	case r.Kind == Value:
		return text.Text == r.Value
	case r.Kind == Rows && len(r.Rows) > 0:
		return text.Text == r.String()
	default:
		return text.Is(r.String())
	}
}

// Bytes gives a size for a person: "512 B", "1.5 MiB".
func Bytes(n int64) string {
	switch {
	case n < 1<<10:
		return fmt.Sprint(n, " B")
	case n < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	default:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	}
}

// Count gives a number with its noun: "1 table", "2 tables".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
