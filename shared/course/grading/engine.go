package grading

import (
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
)

// An engine is a student's code at one step of the track.
type engine struct {
	steps track.Track // those up to and including at
	at    *track.Step

	code   chapters.Files
	parsed gosource.Module // those of its files that have no syntax error
	decls  map[gosource.Key]gosource.Placed
	ours   map[gosource.Key]gosource.Placed // our declarations at this step

	// owners gives, for each function that is the student's, the last step that asks
	// them to write it or to change it.
	owners map[gosource.Key]*track.Step
}

func newEngine(steps track.Track, code chapters.Files) *engine {
	e := &engine{steps: steps, at: steps[len(steps)-1], code: code}
	e.parsed = parseWhatCanBe(code)
	e.decls = e.parsed.Index()
	e.ours = e.at.After.Source.Index()
	e.owners = map[gosource.Key]*track.Step{}
	for _, step := range steps {
		for _, key := range e.funcsOf(step) {
			e.owners[key] = step
		}
	}
	return e
}

func parseWhatCanBe(code chapters.Files) gosource.Module {
	parsed := gosource.Module{}
	for name, text := range code {
		file, err := gosource.Parse(name, text)
		if err == nil {
			parsed[name] = file
		}
	}
	return parsed
}

// funcsOf returns the functions that a step asks for, as far as the engine still has them.
func (e *engine) funcsOf(step *track.Step) []gosource.Key {
	var keys []gosource.Key
	for _, f := range slices.Concat(step.Write, step.Revisit) {
		if _, isLeft := e.at.After.Learners[f.Key()]; isLeft {
			keys = append(keys, f.Key())
		}
	}
	return keys
}

// filesOf returns the files in which we have some functions.
func (e *engine) filesOf(keys []gosource.Key) map[string]bool {
	files := map[string]bool{}
	for _, key := range keys {
		files[e.ours[key].File] = true
	}
	return files
}

// withOurs returns the code with our functions for some steps, but for those to be kept.
func (e *engine) withOurs(steps []*track.Step, kept []gosource.Key) (chapters.Files, error) {
	// Our functions may call a helper that the student has done without, and left a stub.
	var replaced []gosource.Key
	bodies := map[gosource.Key]gosource.Placed{}
	for key, owner := range e.owners {
		if (slices.Contains(steps, owner) || e.decls[key].IsStub()) && !slices.Contains(kept, key) {
			replaced = append(replaced, key)
			bodies[key] = e.ours[key]
		}
	}
	changes, err := e.parsed.WithBodies(bodies)
	if err != nil {
		return nil, err
	}

	// A file that is missing, or that has a syntax error, can only be replaced whole.
	keptFiles := e.filesOf(kept)
	for name := range e.filesOf(replaced) {
		_, isParsed := e.parsed[name]
		if !isParsed && !keptFiles[name] {
			changes[name] = e.at.After.Files[name]
		}
	}
	return e.code.With(changes), nil
}
