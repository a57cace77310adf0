package grading

import (
	"slices"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading/submission"
)

// Result is what became of one submission.
type Result struct {
	submission.Submission
	Marks []Mark // one for each item of the assignment

	Notes        []string // for the student and the teacher
	TeacherNotes []string
}

// IsComplete reports whether every item could be graded.
// Otherwise the submission has no total.
func (r Result) IsComplete() bool {
	return !slices.ContainsFunc(r.Marks, func(m Mark) bool {
		return m.NotGraded != nil
	})
}

// Total returns the sum of the marks.
func (r Result) Total() Points {
	var total Points
	for _, mark := range r.Marks {
		total += mark.Score
	}
	return total
}

// Mark is the result for one item of one submission.
type Mark struct {
	Item
	Score    Points
	Outcomes []Outcome

	// StarterPasses is how many of the tests pass before any work is done. It is
	// worked out only where it decides the score.
	StarterPasses int

	// Missing says why there was nothing to test, as in "was not handed in".
	Missing string

	// NotGraded is why there is no score, which is not the same as a score of 0.
	NotGraded error

	// Helped says what was put in place of other steps' code, if some outcomes come from that.
	Helped string
}

// Failed returns the tests that did not pass.
func (m Mark) Failed() []Outcome {
	return slices.DeleteFunc(slices.Clone(m.Outcomes), Outcome.Passed)
}

// IsSolved reports whether all the item's tests passed.
func (m Mark) IsSolved() bool {
	return m.NotGraded == nil && m.Missing == "" && len(m.Failed()) == 0
}

// Test is one of an item's tests.
type Test struct {
	gotest.Test
	IsPrivate bool
}

// Outcome is what became of one test.
type Outcome struct {
	Test    Test
	Failure *gotest.Failure // nil if it passed
	IsFlaky bool            // It has both passed and failed on the same code.
}

// Passed reports whether the test passed.
func (o Outcome) Passed() bool {
	return o.Failure == nil
}

func (o Outcome) failedAs(kinds ...gotest.Kind) bool {
	return o.Failure != nil && slices.Contains(kinds, o.Failure.Kind)
}

func anyFailedAs(outcomes []Outcome, kinds ...gotest.Kind) bool {
	return slices.ContainsFunc(outcomes, func(o Outcome) bool {
		return o.failedAs(kinds...)
	})
}

// NotRun is the kind of failure of the tests that are left when an item is given up.
const NotRun gotest.Kind = "was not tested further"
