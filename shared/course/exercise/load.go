package exercise

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// Each exercise is a section of Markdown like this one:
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
//	<details><summary>Hint 2</summary> … </details>
//	<details><summary>Explanation</summary> … </details>
var (
	headingPattern = regexp.MustCompile(`^(\d\.\d+) (Bug hunt|Extend): (.*)$`)
	fieldPattern   = regexp.MustCompile(`(?m)^- (\w+): (.*)$`)
	detailsPattern = regexp.MustCompile(`(?s)<details><summary>(Hint|Explanation)[^<]*</summary>(.*?)</details>`)
	testName       = regexp.MustCompile(`^(Test|Fuzz|Example)`)
)

// Load reads every chapter's exercises.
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
	page, err := os.ReadFile(c.Path("exercises/README.md"))
	if err != nil {
		return nil, err
	}

	// The page's introduction comes before its first section.
	sections := strings.Split(string(page), "\n## ")[1:]

	var exercises []Exercise
	for _, section := range sections {
		e := parseSection(c, section)
		if !e.isComplete() {
			const needs = "a number and kind, Time, Files, Tests, Invariant, two hints and an explanation"
			return nil, fmt.Errorf("%s/exercises/README.md: %.40q needs %s", c.Name, section, needs)
		}
		exercises = append(exercises, e)
	}
	return exercises, nil
}

// parseSection fills in as much of an exercise as the section gives.
func parseSection(c chapters.Chapter, section string) Exercise {
	e := Exercise{Chapter: c}
	heading, body, _ := strings.Cut(section, "\n")

	match := headingPattern.FindStringSubmatch(heading)
	if match != nil {
		e.ID = match[1]
		e.Kind = Kind(match[2])
		e.Title = match[3]
	}

	visible, _, _ := strings.Cut(body, "<details>")
	e.Text = strings.TrimSpace(visible)
	for _, field := range fieldPattern.FindAllStringSubmatch(e.Text, -1) {
		e.setField(field[1], field[2])
	}

	for _, details := range detailsPattern.FindAllStringSubmatch(body, -1) {
		summary := details[1]
		text := strings.TrimSpace(details[2])
		if summary == "Hint" {
			e.Hints = append(e.Hints, text)
		} else {
			e.Explanation = text
		}
	}
	return e
}

func (e *Exercise) setField(name, value string) {
	switch name {
	case "Time":
		e.Time = value
	case "Invariant":
		e.Invariant = value
	case "Files":
		e.Files = chapters.CodeSpans(value)
	case "Tests":
		e.Tests = append(e.Tests, parseTests(value)...)
	}
}

// parseTests reads a list in which each package is followed by its tests. So
// "`engine/wal`, `engine`, `TestA`" means all of engine/wal, and engine's TestA.
func parseTests(list string) []Tests {
	var all []Tests
	for _, name := range chapters.CodeSpans(list) {
		isPackage := !testName.MatchString(name)
		if isPackage {
			all = append(all, Tests{Package: name})
		} else if len(all) > 0 {
			last := &all[len(all)-1]
			last.Names = append(last.Names, name)
		}
	}
	return all
}

func (e Exercise) isComplete() bool {
	hasHeading := e.ID != ""
	hasFields := e.Time != "" && e.Invariant != "" && len(e.Files) > 0 && len(e.Tests) > 0
	hasHelp := len(e.Hints) >= 2 && e.Explanation != ""
	return hasHeading && hasFields && hasHelp
}
