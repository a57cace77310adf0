// Package demo shows an anomaly twice: really happening on an exhibit, which
// is a store built the naive way, and then prevented on the engine. Both run
// the same script, and the verdict is worked out from what they answer.
package demo

import (
	"strings"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

// Anomaly is one thing that goes wrong without a chapter's concept.
type Anomaly struct {
	Name   string
	Script string // in the shell's language; its opening comment tells the story

	Rule  string              // what ought to be true of a run
	Holds func(Timeline) bool // whether it is

	Exhibit Trial
	Cures   []Trial
}

// Trial is one store to run the script on.
type Trial struct {
	Title  string
	Open   shell.Opener
	Script string // set only if the cure is to act differently
}

// Run runs the anomaly's script on a fresh simulated disk.
func (a Anomaly) Run(part int, trial Trial) (timeline Timeline, err error) {
	text := a.Script
	if trial.Script != "" {
		text = trial.Script
	}
	err = shell.Play(shell.Config{
		Part: part, Open: trial.Open, Dir: "db", Sim: simdisk.New(), Schedule: true,
		Emit: func(e shell.Event) error {
			timeline = append(timeline, e)
			return nil
		},
	}, a.Name, strings.NewReader(text))
	return timeline, err
}

// Story is the script's opening comment.
func (a Anomaly) Story() string {
	var story []string
	for line := range strings.Lines(a.Script) {
		text, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		story = append(story, strings.TrimSpace(text))
	}
	return strings.Join(story, "\n")
}
