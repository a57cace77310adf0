package track

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Brief is a step's brief.md.
type Brief struct {
	Title string
	Text  string // the page up to its hints
	Hints []string
}

var (
	hintPattern  = regexp.MustCompile(`(?s)<details><summary>Hint[^<]*</summary>(.*?)</details>`)
	relativeLink = regexp.MustCompile(`\]\([\w./-]+\.(md|go)[#)]`)
)

// readBrief reads the brief, and checks that it speaks of all that the learner has to do.
func (s *Step) readBrief() {
	page, err := os.ReadFile(filepath.Join(s.Dir, "brief.md"))
	if err != nil {
		s.addFault(err)
		return
	}

	text, hints, _ := strings.Cut(string(page), "\n## Hints\n")
	heading, _, _ := strings.Cut(text, "\n")
	title, hasID := strings.CutPrefix(heading, "# "+s.ID+" ")
	s.Brief = Brief{Title: title, Text: text}
	for _, match := range hintPattern.FindAllStringSubmatch(hints, -1) {
		s.Brief.Hints = append(s.Brief.Hints, strings.TrimSpace(match[1]))
	}

	if !hasID {
		s.addFault(fmt.Errorf("brief.md must begin with # %s and a title", s.ID))
	}
	if len(s.Brief.Hints) < 2 {
		s.addFault(errors.New("brief.md must end with ## Hints, and at least two of them"))
	}
	if relativeLink.Match(page) {
		s.addFault(errors.New("brief.md has a relative link, which would be broken in a workspace"))
	}
	s.checkMentions()
}

func (s *Step) checkMentions() {
	for _, f := range s.Write {
		_, method, isMethod := strings.Cut(f.Name, ".")
		if !mentions(s.Brief.Text, f.Name) && (!isMethod || !mentions(s.Brief.Text, method)) {
			s.addFault(fmt.Errorf("brief.md does not mention `%s`, which the learner writes", f.Name))
		}
	}

	_, section, _ := strings.Cut(s.Brief.Text, "\n## To revisit\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, f := range s.Revisit {
		if !mentions(section, f.Name) {
			s.addFault(fmt.Errorf("brief.md does not list `%s` of %s under ## To revisit", f.Name, f.File))
		}
	}
}

// mentions reports whether a text has a name as code, alone or with its package or arguments.
func mentions(text, name string) bool {
	forms := []string{"`" + name + "`", "`" + name + "(", "." + name + "`", "." + name + "("}
	return slices.ContainsFunc(forms, func(form string) bool {
		return strings.Contains(text, form)
	})
}
