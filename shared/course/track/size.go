package track

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Lines returns how many lines of function bodies our solution to the step adds or changes.
func (s *Step) Lines() int {
	before := s.Before.Source.Index()
	after := s.After.Source.Index()

	lines := 0
	for _, key := range keysOf(s.Write) {
		lines += after[key].BodyLines()
	}
	for _, key := range keysOf(s.Revisit) {
		for _, edit := range udiff.Lines(before[key].Body, after[key].Body) {
			lines += strings.Count(edit.New, "\n")
		}
	}
	return lines
}

// Share returns how many lines the engine's function bodies have, and how many
// of those are the learner's.
func (stage Stage) Share() (learners, all int) {
	for key, d := range stage.Source.Index() {
		if isOutsideEngine(d.File) {
			continue
		}
		all += d.BodyLines()
		if _, ok := stage.Learners[key]; ok {
			learners += d.BodyLines()
		}
	}
	return learners, all
}
