package tool

import (
	"fmt"
	"io"
	"strings"

	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace"
)

// printOwnTests shows the progress of the current step.
func printOwnTests(out io.Writer, report workspace.Report) {
	step := report.Step
	fmt.Fprintf(out, "Step %s: %s. The brief is %s.\n\n", step.ID, step.Title, workspace.BriefName(step.ID))
	if doesNotCompile(report.FirstFailure()) {
		return
	}

	passed := 0
	for _, outcome := range report.Outcomes {
		fmt.Fprintf(out, "  %s %s\n", symbolFor(outcome), outcome.Test.Promise())
		if outcome.Passed {
			passed++
		}
	}
	fmt.Fprintf(out, "\n%d of this step's %d tests pass.\n", passed, len(report.Outcomes))
}

func doesNotCompile(outcome *workspace.Outcome) bool {
	return outcome != nil && outcome.Failure.Kind == gotest.DoesNotCompile
}

// printVerdict shows the first broken promise, or says that there is none.
func printVerdict(out io.Writer, report workspace.Report) {
	first := report.FirstFailure()
	if first == nil {
		if len(report.Step.EarlierTests) > 0 {
			fmt.Fprintf(out, "So do the %d of the earlier steps.\n", len(report.Step.EarlierTests))
		}
		return
	}

	if first == report.Earlier {
		fmt.Fprintln(out, "But one of an earlier step does not.")
	}
	switch {
	case doesNotCompile(first):
		fmt.Fprintf(out, "The code does not compile:\n\n%s\n", first.Failure.Output)
	case first.Failure.Kind == gotest.NotWritten:
		printUnwritten(out, report, *first)
	default:
		printBroken(out, *first)
	}
}

// symbolFor tells a test that is wrong from one that has only not had its turn.
func symbolFor(outcome workspace.Outcome) string {
	switch {
	case outcome.Passed:
		return "✓"
	case outcome.Failure == nil || outcome.Failure.Kind == gotest.NotWritten:
		return "·"
	default:
		return "✗"
	}
}

func printUnwritten(out io.Writer, report workspace.Report, first workspace.Outcome) {
	_, name, _ := strings.Cut(first.Failure.Output, " write ")
	fmt.Fprintf(out, "\n%q needs %s, which is not written yet.\n", first.Test.Promise(), name)
	printFuncs(out, "Still to write", report.Unwritten)
}

func printBroken(out io.Writer, first workspace.Outcome) {
	if first.Test.Name == "" {
		fmt.Fprintf(out, "\nThe code %s:\n\n%s\n", first.Failure.Kind, first.Failure.Output)
		return
	}

	fmt.Fprintf(out, "\nThe first broken promise: %s.\n", first.Test.Promise())
	if first.Failure.Kind != gotest.Fails {
		fmt.Fprintf(out, "The code %s.\n", first.Failure.Kind)
	}
	fmt.Fprintf(out, "\n%s\n\n", first.Failure.Output)
	fmt.Fprintf(out, "To run it alone: go test ./%s -run %s\n", first.Test.Package, first.Test.Name)
	fmt.Fprintln(out, "For a hint:      go tool course hint")
}

// printFuncs lists functions under a heading, with a line for each file.
func printFuncs(out io.Writer, heading string, funcs []gosource.Func) {
	if len(funcs) == 0 {
		return
	}

	var files []string
	names := map[string][]string{}
	width := 0
	for _, f := range funcs {
		if names[f.File] == nil {
			files = append(files, f.File)
		}
		names[f.File] = append(names[f.File], f.Name)
		width = max(width, len(f.File))
	}

	fmt.Fprintf(out, "\n%s:\n", heading)
	for _, file := range files {
		fmt.Fprintf(out, "  %-*s  %s\n", width, gotest.Printable(file), strings.Join(names[file], ", "))
	}
}
