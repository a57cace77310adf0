package demo

import (
	"slices"
	"strconv"

	"example.com/terrace/shared/shell"
)

// Timeline is all that happened in one run, in order. Its methods name a
// command as a script would, such as "T1: GET balance".
type Timeline []shell.Event

// Results lists what each use of a command finally answered.
func (t Timeline) Results(command string) (results []shell.Result) {
	for _, e := range t {
		if e.Line.String() == command && e.Result.Kind != shell.Blocked {
			results = append(results, e.Result)
		}
	}
	return results
}

// Answers is Results as text.
func (t Timeline) Answers(command string) (answers []string) {
	for _, r := range t.Results(command) {
		answers = append(answers, r.String())
	}
	return answers
}

// Last is the command's last answer, or "" if it never gave one.
func (t Timeline) Last(command string) string {
	answers := t.Answers(command)
	if len(answers) == 0 {
		return ""
	}
	return answers[len(answers)-1]
}

// Int is Last as a number. An answer that is no number counts as zero.
func (t Timeline) Int(command string) int {
	n, _ := strconv.Atoi(t.Last(command))
	return n
}

// Blocked reports whether the command ever had to wait.
func (t Timeline) Blocked(command string) bool {
	return slices.ContainsFunc(t, func(e shell.Event) bool {
		return e.Line.String() == command && e.Result.Kind == shell.Blocked
	})
}

// Aborts counts the transactions that lost to another.
func (t Timeline) Aborts() (n int) {
	for _, e := range t {
		if e.Result.Aborted() {
			n++
		}
	}
	return n
}
