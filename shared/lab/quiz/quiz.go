// Package quiz makes worksheets. Each question is a random script, and its
// answer is what the real engine does with it.
package quiz

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell"
)

// Maker makes one chapter's worksheets.
type Maker struct {
	Part int
	Open shell.Opener
	Lab  isolation.Lab

	random *rand.Rand
	values int // values so far: each write has one of its own
}

// A question is a script, and a way to tell which results the student supplies.
type question struct {
	prompt   string
	script   []string
	hidden   func(shell.Event) bool
	protocol string // if set, it is a schedule for the lab
}

// Write prints the worksheet for a seed, as Markdown, with or without answers.
func (m Maker) Write(w io.Writer, seed uint64, answers bool) error {
	m.random = rand.New(rand.NewPCG(seed, uint64(m.Part)))
	fmt.Fprintf(w, "# Terrace, part %d: worksheet %d\n\n", m.Part, seed)
	if answers {
		fmt.Fprintln(w, "With answers. Each question starts from an empty database.")
	} else {
		fmt.Fprintln(w, "Name: ______________________\n\nEach question starts from an empty database.")
	}
	for i, q := range m.questions() {
		lines, err := m.run(q, answers)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "\n## Question %d\n\n%s\n\n```text\n%s\n```\n", i+1, q.prompt, strings.Join(lines, "\n"))
	}
	return nil
}

const blank = "____________"

func (m *Maker) run(q question, answers bool) (lines []string, err error) {
	text := strings.Join(q.script, "\n")
	if q.protocol != "" {
		return m.runSchedule(q, text, answers)
	}
	timeline, err := demo.Anomaly{Name: "quiz", Script: text}.Run(m.Part, demo.Trial{Open: m.Open})
	for _, e := range timeline {
		switch hidden := q.hidden(e); {
		case hidden && !answers && len(e.Result.Drawing) > 0:
			lines = append(lines, e.Line.String(), "", "  "+blank+blank+blank, "", "  "+blank+blank+blank, "")
		case hidden && !answers:
			lines = append(lines, e.Line.String()+" → "+blank)
		case hidden || len(e.Result.Drawing) > 0:
			lines = append(lines, e.String())
		default:
			lines = append(lines, e.Line.String())
		}
	}
	return lines, err
}

func (m *Maker) runSchedule(q question, text string, answers bool) (lines []string, err error) {
	if !answers {
		for _, line := range q.script {
			if strings.HasPrefix(line, "T") {
				line = fmt.Sprintf("%-16s → %s", line, blank)
			}
			lines = append(lines, line)
		}
		return append(lines, "", "Serializable? In which order, or why not? "+blank+blank), nil
	}
	p, err := m.Lab.Find(q.protocol)
	if err != nil {
		return nil, err
	}
	s, err := isolation.Read("quiz", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	o, err := m.Lab.Run(p, s)
	for _, e := range o.Timeline {
		lines = append(lines, e.String())
	}
	return append(lines, "", "It is "+o.Verdict.String()+"."), err
}
