package exercise

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/outline"
)

// pageFile is where a chapter describes its exercises. Each is a section like this one:
//
//	## 3.4 Bug hunt: Back from the dead
//
//	A key that was deleted long ago returns with an old value.
//
//	- Time: 25 minutes
//	- Files: `engine/compaction/job.go`
//	- Tests: `engine`, `TestATombstoneStaysWhileADeeperLevelHasItsKey`
//	- Invariant: A tombstone stays while any deeper level may hold its key.
//
//	<details><summary>Hint 1</summary> … </details>
//	<details><summary>Explanation</summary> … </details>
const pageFile = "exercises/README.md"

var (
	// sectionStart also matches an exercise's heading with the wrong number of # signs.
	// Otherwise that exercise would become a part of the one before it.
	sectionStart = regexp.MustCompile(`(?mi)^ {0,3}(##([^#]|$)|#* *\d+\.\d+\W+(bug.?hunt|extend|extension) *:)`)

	// headingParts captures the # signs, the number and the rest. It matches any line.
	headingParts = regexp.MustCompile(`^\s*(#*)\s*(?:(\d+\.\d+)[.:]?(?:\s+|$))?(.*)$`)
)

// kinds has the ways to write each kind, in lower case and without spaces.
var kinds = map[string]Kind{"bughunt": BugHunt, "bug-hunt": BugHunt, "extend": Extend, "extension": Extend}

// Load reads every chapter's exercises. A mistake in one of them does not stop it, so
// that the others can still be used; see Exercise.Fault.
func Load(course chapters.Course) ([]Exercise, error) {
	var all []Exercise
	for _, c := range course {
		exercises, err := loadChapter(c)
		if err != nil {
			return nil, err
		}
		all = append(all, exercises...)
	}
	return all, nil
}

func loadChapter(c chapters.Chapter) ([]Exercise, error) {
	page, err := outline.Read(c.Path(pageFile))
	if err != nil {
		return nil, err
	}

	// The page's introduction comes before its first section.
	_, sections := page.Split(sectionStart)

	var exercises []Exercise
	firstUse := map[string]int{} // the line on which each number first stands
	for _, section := range sections {
		d := readSection(c, section)
		if line, isTaken := firstUse[d.ID]; isTaken {
			d.report(d.line, "heading", "the exercise on line %d has this number already; choose another", line)
		} else if d.ID != "" {
			firstUse[d.ID] = d.line
		}

		// Comparing an exercise with the code is the slow part, so it waits until it is needed.
		e := d.Exercise
		e.fault = sync.OnceValue(d.check)
		exercises = append(exercises, e)
	}
	return exercises, nil
}

// A description is an exercise, with the lines on which its parts stand and what is
// wrong with them.
type description struct {
	Exercise
	line            int // of the heading
	fieldLines      map[string]int
	explanationLine int // 0 if there is no explanation
	problems        []problem

	fileNames []mention
	testNames []testMention
}

// readSection fills in as much of an exercise as the section gives.
func readSection(c chapters.Chapter, section outline.Text) *description {
	d := &description{Exercise: Exercise{Chapter: c}, line: section.Line, fieldLines: map[string]int{}}
	heading, body := section.CutLine()
	visible, folds := body.Split(foldStart)

	isOnlyText := len(folds) == 0 && !fieldStart.MatchString(visible.Prose)
	if isOnlyText && !strings.ContainsAny(heading, "0123456789") {
		d.report(d.line, "heading", "%q is no exercise; only an exercise begins with ##, so use ### here", heading)
		return d
	}

	d.readHeading(heading)
	d.readVisible(visible)
	d.readFolds(folds)
	for _, block := range outline.Blocks(body.Raw) {
		if block.Unclosed {
			d.report(body.Line+block.Line-1, "code block", "it is never closed; end it with a line of ```")
		}
	}
	return d
}

func (d *description) readHeading(heading string) {
	part := strconv.Itoa(d.Chapter.Part)
	example := `"## ` + part + `.20 Bug hunt: A title"`

	match := headingParts.FindStringSubmatch(heading)
	d.ID = match[2]
	if match[1] != "##" {
		d.report(d.line, "heading", "it must begin with ##, as in %s", example)
	}
	if d.ID == "" {
		d.report(d.line, "heading", "%q does not begin with a number, as %s does", heading, example)
		return
	}
	if !strings.HasPrefix(d.ID, part+".") {
		d.report(d.line, "heading", "this is the page of part %s, so the number must begin with %q", part, part+".")
	}

	kind, title, hasColon := strings.Cut(match[3], ":")
	squeezed := strings.Join(strings.Fields(kind), "")
	d.Kind = kinds[strings.ToLower(squeezed)]
	d.Title = oneLine(title)
	switch {
	case !hasColon:
		d.report(d.line, "heading", "it needs a kind, a colon and a title, as in %s", example)
	case d.Kind == "":
		d.report(d.line, "heading", "the kind is %q, and must be %q or %q", oneLine(kind), BugHunt, Extend)
	case d.Title == "":
		d.report(d.line, "heading", "it needs a title after the colon")
	}
}

// oneLine joins wrapped lines, and leaves one space between words.
func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
