package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading"
)

// Feedback returns the text that a student gets.
func (b Batch) Feedback(result grading.Result) string {
	var out strings.Builder
	if result.IsComplete() {
		fmt.Fprintf(&out, "%s: %v out of %v\n", NameOf(result), result.Total(), b.Assignment.OutOf())
	} else {
		fmt.Fprintf(&out, "%s: no total yet\n", NameOf(result))
	}
	printSection(&out, "Not graded, which is not a score of 0:", faultsOf(result))
	printSection(&out, "Notes:", result.Notes)

	for _, mark := range result.Marks {
		if mark.NotGraded != nil {
			continue
		}
		fmt.Fprintf(&out, "\n%s: %v out of %v", heading(mark.Item), mark.Score, mark.Points)
		if mark.IsExtra {
			fmt.Fprint(&out, ", as extra credit")
		}
		fmt.Fprintln(&out)
		printIndented(&out, "  ", details(mark))
	}
	return out.String()
}

// heading returns a line such as "Step 3a: Blocks".
func heading(it grading.Item) string {
	if it.Exercise != nil {
		return it.Exercise.Heading()
	}
	return fmt.Sprintf("Step %s: %s", it.ID, it.Title)
}

// details tells how a mark came about.
func details(mark grading.Mark) string {
	if mark.Missing != "" {
		return "It " + mark.Missing + "."
	}

	var out strings.Builder
	failed := mark.Failed()
	fmt.Fprintf(&out, "%d of %d tests pass.", len(mark.Outcomes)-len(failed), len(mark.Outcomes))
	if mark.StarterPasses > 0 {
		fmt.Fprintf(&out, " The starter passes %d, so points begin above that.", mark.StarterPasses)
	}
	fmt.Fprintln(&out)
	if mark.Helped != "" {
		fmt.Fprintf(&out, "So that other steps cost nothing here, tests that failed were run again, with %s.\n", mark.Helped)
	}

	if len(failed) > 0 {
		printFirstFailure(&out, mark.Item, failed[0])
		printOtherFailures(&out, failed)
	}
	return strings.TrimSpace(out.String())
}

func printFirstFailure(out io.Writer, it grading.Item, first grading.Outcome) {
	switch first.Failure.Kind {
	case gotest.DoesNotCompile:
		fmt.Fprintln(out, "\nThe code does not compile.")
	case gotest.Fails:
		fmt.Fprintf(out, "\nThe first broken promise: %s.\n", promise(first.Test))
	default:
		fmt.Fprintf(out, "\nThe first broken promise: %s.\n", promise(first.Test))
		fmt.Fprintf(out, "The code %s.\n", first.Failure.Kind)
	}

	// The output of a private test would give away what it does.
	if first.Test.IsPrivate {
		return
	}
	fmt.Fprintln(out)
	printIndented(out, "    ", first.Failure.Output)
	where := ""
	if it.Exercise != nil {
		where = ", in " + it.Exercise.Folder()
	}
	fmt.Fprintf(out, "\nTo run it alone%s: go test ./%s -run %s\n", where, first.Test.Package, first.Test.Name)
}

// printOtherFailures lists the failures after the first, but for those that only repeat it.
func printOtherFailures(out io.Writer, failed []grading.Outcome) {
	var lines []string
	notRun := 0
	for _, outcome := range failed[1:] {
		switch outcome.Failure.Kind {
		case grading.NotRun:
			notRun++
		case gotest.DoesNotCompile:
			if failed[0].Failure.Kind != gotest.DoesNotCompile {
				lines = append(lines, promise(outcome.Test)+": the code does not compile")
			}
		case gotest.Fails:
			lines = append(lines, promise(outcome.Test))
		default:
			lines = append(lines, fmt.Sprintf("%s: the code %s", promise(outcome.Test), outcome.Failure.Kind))
		}
	}

	printSection(out, "Also broken:", lines)
	if notRun > 0 {
		fmt.Fprintf(out, "\nAfter so many tests had to be stopped, the last %d were not run.\n", notRun)
	}
}

func promise(test grading.Test) string {
	if test.IsPrivate {
		return test.Promise() + " (a private test)"
	}
	return test.Promise()
}
