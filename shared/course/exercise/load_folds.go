package exercise

import (
	"regexp"
	"strings"

	"example.com/terrace/shared/course/outline"
)

const explanationFold = "<details><summary>Explanation</summary> ... </details>"

var (
	// foldStart also matches a summary whose <details> was forgotten, so that the hint
	// under it is never taken for text to hand out.
	foldStart = regexp.MustCompile(`(?i)<details\b[^>]*>(\s*<summary\b[^>]*>)?|<summary\b[^>]*>`)

	// foldHead captures the summary with which a fold begins.
	foldHead = regexp.MustCompile(`(?is)^<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary\s*>`)

	foldEnd     = regexp.MustCompile(`(?i)</details\s*>`)
	summaryWord = regexp.MustCompile(`(?i)^(?:<[^>]*>|[\s*_])*(hint|explanation)`)
)

// readFolds reads the <details> blocks, which hold the hints and the explanation.
func (d *description) readFolds(folds []outline.Text) {
	allAreKnown := true
	for _, fold := range folds {
		isKnown := d.readFold(fold)
		allAreKnown = allAreKnown && isKnown
	}

	// A fold that could not be read may have been meant as the explanation.
	if d.explanationLine == 0 && allAreKnown {
		d.report(d.line, "Explanation", "it is missing; end the exercise with %s", explanationFold)
	}
}

// readFold reports whether it could tell if the fold is a hint or the explanation.
func (d *description) readFold(fold outline.Text) bool {
	head := foldHead.FindStringSubmatchIndex(fold.Prose)
	if head == nil {
		d.report(fold.Line, "details", "it must begin like <details><summary>Hint 1</summary>, or be %s", explanationFold)
		return false
	}
	summary := oneLine(fold.Slice(head[2], head[3]).Raw)
	word := summaryWord.FindStringSubmatch(summary)
	if word == nil {
		d.report(fold.Line, "details", "the summary %q must begin with Hint or Explanation", summary)
		return false
	}

	isHint := strings.EqualFold(word[1], "Hint")
	field := "Explanation"
	if isHint {
		field = "Hint"
	}
	content := d.contentOf(fold.From(head[1]), field)
	if content.Raw == "" {
		d.report(fold.Line, field, "it is empty; write it between </summary> and </details>")
	}

	switch {
	case isHint:
		d.Hints = append(d.Hints, content.Raw)
	case d.explanationLine != 0:
		d.report(fold.Line, field, "there is one on line %d already; join the two", d.explanationLine)
	default:
		d.Explanation = content.Raw
		d.explanationLine = content.Line
	}
	return true
}

// contentOf returns what a fold holds, given all from its summary's end to the next fold.
func (d *description) contentOf(rest outline.Text, field string) outline.Text {
	end := foldEnd.FindStringIndex(rest.Prose)
	if end == nil {
		d.report(rest.Line, field, "its <details> is never closed; end it with </details>")
		return rest.Trimmed()
	}

	after := rest.From(end[1]).Trimmed()
	isOnlyARule := strings.Trim(after.Raw, "-*_ \n") == ""
	if !isOnlyARule {
		first, _ := after.CutLine()
		d.report(after.Line, field, "%.40q follows its </details>, where no student would see it; move it before the hints", first)
	}
	return rest.Slice(0, end[0]).Trimmed()
}
