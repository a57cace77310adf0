package grading

import (
	"path"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
)

// takenBack returns the engine without the work on the step that it is at. The packages
// which that step changes are as the command next has saved them, and the rest as they are.
func takenBack(now *engine, saved chapters.Files) *engine {
	changed := map[string]bool{}
	for name := range now.at.Before.Files.ChangesTo(now.at.After.Files) {
		if chapters.IsSource(name) {
			changed[path.Dir(name)] = true
		}
	}
	isInProgress := func(name string) bool {
		return changed[path.Dir(name)]
	}

	earlier, _ := split(saved, isInProgress)
	_, untouched := split(now.code, isInProgress)
	return newEngine(now.steps[:len(now.steps)-1], untouched.With(earlier))
}

// withFuncsFrom returns the engine with a step's functions as a later engine has them, so
// that it counts if the student has since broken one or mended one. It leaves those that
// the later engine's own step changes. It returns nil if a function is gone.
func (e *engine) withFuncsFrom(later *engine, step *track.Step) *engine {
	halfEdited := later.filesOf(later.funcsOf(later.at))
	bodies := map[gosource.Key]gosource.Placed{}
	for _, key := range later.funcsOf(step) {
		d, isThere := later.decls[key]
		switch {
		case later.owners[key] == later.at:
			continue
		case isThere:
			bodies[key] = d
		case !halfEdited[later.ours[key].File]:
			return nil // A syntax error in the step in progress would be an excuse, and this has none.
		}
	}

	changes, err := e.parsed.WithBodies(bodies)
	if err != nil {
		return nil
	}
	return newEngine(e.steps, e.code.With(changes))
}
