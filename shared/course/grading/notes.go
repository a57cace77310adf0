package grading

import (
	"fmt"
	"strings"

	"example.com/terrace/shared/course/gotest"
)

// flakyNotes tells the teacher of the marks that may be different the next time.
func flakyNotes(marks []Mark) []string {
	var notes []string
	for _, mark := range marks {
		for _, outcome := range mark.Outcomes {
			if outcome.IsFlaky {
				const note = "In %s, %s passes only sometimes, as with a data race. Two runs out of three decided."
				notes = append(notes, fmt.Sprintf(note, mark.Name(), outcome.Test.Name))
			}
		}
	}
	return notes
}

// compilerNotes gives the teacher the compiler's first complaint. A slip as small as a
// second copy of a file can cost all the marks, and they may wish to forgive it.
func compilerNotes(marks []Mark) []string {
	for _, mark := range marks {
		for _, outcome := range mark.Outcomes {
			if outcome.failedAs(gotest.DoesNotCompile) {
				complaint, _, _ := strings.Cut(outcome.Failure.Output, "\n")
				return []string{fmt.Sprintf("The code does not compile for %s: %s", mark.Name(), complaint)}
			}
		}
	}
	return nil
}
