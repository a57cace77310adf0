package report

import (
	"regexp"
	"strings"

	"example.com/terrace/shared/course/grading"
)

// Gradebook returns a CSV file with a row for each student: their name, and then plain
// numbers. What was not graded is an empty cell, which a spreadsheet's average leaves out.
//
// It is not written with encoding/csv, which quotes a field only if it has a comma. Many
// spreadsheets also split at a semicolon, and would find a formula in ann;=1+1.
func (b Batch) Gradebook() string {
	header := []string{"name"}
	for _, it := range b.Assignment {
		header = append(header, it.Name()) // A bare 3.10 would be read as a number.
	}
	header = append(header, "total", "out of")

	lines := []string{strings.Join(header, ",")}
	for _, result := range b.Results {
		lines = append(lines, strings.Join(b.rowOf(result), ","))
	}

	// Without this mark, Excel does not take the file for UTF-8.
	const byteOrderMark = "\uFEFF"
	return byteOrderMark + strings.Join(lines, "\r\n") + "\r\n"
}

func (b Batch) rowOf(result grading.Result) []string {
	row := []string{quoted(asText(NameOf(result)))}
	for _, mark := range result.Marks {
		row = append(row, cell(mark.Score, mark.NotGraded == nil))
	}
	return append(row, cell(result.Total(), result.IsComplete()), b.Assignment.OutOf().String())
}

func cell(points grading.Points, isKnown bool) string {
	if !isKnown {
		return ""
	}
	return points.String()
}

func quoted(text string) string {
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

var (
	// A student's number comes through unchanged, unless it is long or begins with 0.
	startsSafely = regexp.MustCompile(`^(\pL|[1-9]\d{0,10}$)`)

	// These begin with a letter, and yet a spreadsheet makes a truth value or a date of them.
	looksLikeAValue = regexp.MustCompile(`(?i)^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d[-/., \d]*)$`)
)

// asText puts an apostrophe before a name that a spreadsheet would take for a formula,
// or would change. Quotes do not prevent that.
func asText(name string) string {
	if startsSafely.MatchString(name) && !looksLikeAValue.MatchString(name) {
		return name
	}
	return "'" + name
}
