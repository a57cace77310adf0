package grading

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
)

// copyNotes tells the teacher of the items in which the code is ours. The commands skip
// and solution give it to anybody, and it passes all tests.
func copyNotes(ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	const note = "The code for %s is the course's own solution, comments and layout aside."
	return []string{fmt.Sprintf(note, strings.Join(ids, ", "))}
}

// hasOurStep reports whether all the functions of a step are as we wrote them.
func (a *attempt) hasOurStep(step *track.Step) bool {
	// The step in progress may have changed some of an earlier step's functions.
	e := a.engine
	if step != a.at && a.before != nil {
		e = a.before.withFuncsFrom(a.engine, step)
	}
	if e == nil {
		return false
	}

	// A function may be in the form of any step since.
	differing := e.funcsOf(step)
	for _, since := range e.steps[slices.Index(e.steps, step):] {
		ours := since.After.Source.Index()
		differing = slices.DeleteFunc(differing, func(key gosource.Key) bool {
			return gosource.SameCode(e.decls[key].Body, ours[key].Body)
		})
	}
	return len(differing) == 0
}

// hasOurExtension reports whether an extension is solved as we solve it. A bug hunt's
// fix is a line or two, so there that would say nothing.
func hasOurExtension(e exercise.Exercise, files chapters.Files) (bool, error) {
	if e.Kind != exercise.Extend {
		return false, nil
	}
	solution, err := e.Solution()
	if err != nil {
		return false, err
	}
	for name, text := range solution {
		if isEngineSource(name) && !gosource.SameCode(string(text), string(files[name])) {
			return false, nil
		}
	}
	return true, nil
}
