// Package report writes marks down: as a table, a gradebook, feedback for each student,
// and results for Gradescope.
//
// A student's name and their tests' output are their text, so each form has to keep
// them from becoming a formula, a path or a command to a terminal.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading"
)

// Batch is the results of a class.
type Batch struct {
	Assignment grading.Assignment
	Results    []grading.Result
	Notes      []string // about the batch as a whole
}

// Incomplete returns the number of submissions that have no total.
func (b Batch) Incomplete() int {
	count := 0
	for _, result := range b.Results {
		if !result.IsComplete() {
			count++
		}
	}
	return count
}

// PrintTable prints a row for each student, and a column for each item.
func (b Batch) PrintTable(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "name")
	for _, it := range b.Assignment {
		fmt.Fprintf(table, "\t%s", it.ID)
	}
	fmt.Fprint(table, "\ttotal\n")

	for _, result := range b.Results {
		fmt.Fprint(table, NameOf(result))
		for _, mark := range result.Marks {
			if mark.NotGraded == nil {
				fmt.Fprintf(table, "\t%v", mark.Score)
			} else {
				fmt.Fprint(table, "\t-")
			}
		}
		if result.IsComplete() {
			fmt.Fprintf(table, "\t%v/%v\n", result.Total(), b.Assignment.OutOf())
		} else {
			fmt.Fprint(table, "\tnot graded\n")
		}
	}
	return table.Flush()
}

// NameOf returns a student's name, made safe to print on one line.
func NameOf(result grading.Result) string {
	return strings.ReplaceAll(gotest.Printable(result.Name), "\t", " ")
}

// PrintReasons prints a line for each item that lost points.
func (b Batch) PrintReasons(out io.Writer) {
	var lines []string
	for _, result := range b.Results {
		for _, mark := range result.Marks {
			if mark.NotGraded == nil && !mark.IsSolved() {
				lines = append(lines, fmt.Sprintf("%s, %s: %s", NameOf(result), mark.ID, Reason(mark)))
			}
		}
	}
	printSection(out, "Why points were lost:", lines)
}

// Reason says in a few words why a mark is not full, as in "fails TestGet".
func Reason(mark grading.Mark) string {
	if mark.Missing != "" {
		return mark.Missing
	}
	first := mark.Failed()[0]
	if first.Failure.Kind == gotest.Fails {
		return "fails " + first.Test.Name
	}
	return string(first.Failure.Kind)
}

// PrintNotes prints all that the teacher should know. What could not be graded comes
// last, where a terminal leaves it in view.
func (b Batch) PrintNotes(out io.Writer) {
	notes := slices.Clone(b.Notes)
	var faults []string
	for _, result := range b.Results {
		for _, note := range slices.Concat(result.Notes, result.TeacherNotes) {
			notes = append(notes, NameOf(result)+": "+note)
		}
		for _, fault := range faultsOf(result) {
			faults = append(faults, NameOf(result)+", "+fault)
		}
	}
	printSection(out, "Notes:", notes)
	printSection(out, "Not graded, which is not a score of 0:", faults)
}

// faultsOf returns each reason why some items were not graded, after a list of those.
func faultsOf(result grading.Result) []string {
	var reasons []string
	ids := map[string][]string{}
	for _, mark := range result.Marks {
		if mark.NotGraded == nil {
			continue
		}
		reason := mark.NotGraded.Error()
		if ids[reason] == nil {
			reasons = append(reasons, reason)
		}
		ids[reason] = append(ids[reason], mark.ID)
	}

	var faults []string
	for _, reason := range reasons {
		which := strings.Join(ids[reason], " ")
		if len(ids[reason]) == len(result.Marks) {
			which = "all of it"
		}
		faults = append(faults, which+": "+reason)
	}
	return faults
}

func printSection(out io.Writer, heading string, entries []string) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s\n", heading)
	for _, entry := range entries {
		first, rest, hasMore := strings.Cut(entry, "\n")
		printIndented(out, "  ", first)
		if hasMore {
			printIndented(out, "      ", rest)
		}
	}
}

func printIndented(out io.Writer, indent, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(out, strings.TrimRight(indent+gotest.Printable(line), " "))
	}
}
