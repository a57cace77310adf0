package patch

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/outline"
)

// Mistake is a wrong solution that the tests have to catch. It is one section
// of a mistakes.md: a heading, perhaps some words, and diffs of the right solution.
type Mistake struct {
	Title string
	Text  string
}

var sectionStart = regexp.MustCompile(`(?m)^## `)

// ReadMistakes reads a mistakes.md, which must have at least one.
func ReadMistakes(path string) ([]Mistake, error) {
	page, err := outline.Read(path)
	if err != nil {
		return nil, err
	}

	// The page's introduction comes before its first section.
	_, sections := page.Split(sectionStart)
	if len(sections) == 0 {
		return nil, fmt.Errorf("%s has no section that begins with ##", path)
	}

	var mistakes []Mistake
	for _, section := range sections {
		heading, body := section.CutLine()
		title := strings.TrimSpace(strings.TrimPrefix(heading, "##"))
		if len(Diffs(body.Raw)) == 0 {
			return nil, fmt.Errorf("%s:%d: %q has no diff", path, section.Line, title)
		}
		mistakes = append(mistakes, Mistake{Title: title, Text: body.Raw})
	}
	return mistakes, nil
}

// Hangs reports whether the mistake is known to show only as a test that never
// ends. For any other, a timeout might be the work of a busy machine.
func (m Mistake) Hangs() bool {
	return strings.Contains(m.Text, "It hangs.")
}

// MadeIn returns a copy of a solution in which the mistake has been made.
func (m Mistake) MadeIn(solution chapters.Files) (chapters.Files, error) {
	files := maps.Clone(solution)
	if err := Apply(files, m.Text, Forwards); err != nil {
		return nil, err
	}
	return files, nil
}
