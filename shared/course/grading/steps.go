package grading

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
)

// An attempt is a student's workspace of the build track.
type attempt struct {
	steps track.Track // those up to and including at
	at    *track.Step // the step that the workspace is at
	gap   versionGap

	code   chapters.Files
	parsed gosource.Module // those of its files that have no syntax error
	decls  map[gosource.Key]gosource.Placed

	// previous is the code with which the step before was finished, or nil.
	previous chapters.Files

	// owners gives, for each function that is the student's, the last step that asks
	// them to write it or to change it.
	owners map[gosource.Key]*track.Step
}

// gradeSteps tests a workspace at the step where it is, as its own check does. Then it
// gives each step that has failed its second chances.
func (g *grader) gradeSteps(ctx context.Context, files chapters.Files, marks []*Mark, result *Result) {
	if files == nil {
		leaveOut(marks, errors.New("it has exercises, but no workspace of the build track"))
		return
	}
	a, err := g.readAttempt(files)
	if err != nil {
		leaveUngraded(marks, err)
		return
	}

	var reached []*Mark
	for _, mark := range marks {
		if slices.Contains(a.steps, mark.Step) {
			reached = append(reached, mark)
		} else {
			mark.Missing = "was not reached: the workspace is at step " + a.at.ID
		}
	}

	forEach(reached, func(mark *Mark) error {
		own, err := g.suitesFor(ctx, mark.Item, a.at)
		if err != nil {
			return err
		}
		mark.Outcomes, err = g.try(ctx, trial{suites: own.suites, code: a.code, patience: firstPatience})
		return err
	})
	ruins := ruinsIn(reached)
	g.giveSecondChances(ctx, a, reached)
	result.TeacherNotes = append(result.TeacherNotes, excusedNotes(ruins, ruinsIn(reached))...)

	var copied []string
	for _, mark := range reached {
		if mark.NotGraded == nil {
			mark.NotGraded = a.gap.examine(*mark, files, a.at.After.Files)
		}
		if a.hasOurStep(mark.Step) {
			copied = append(copied, mark.ID)
		}
		result.TeacherNotes = append(result.TeacherNotes, g.unfitNotes(ctx, mark.Item, a.at)...)
	}
	result.Notes = append(result.Notes, g.versionNotes(a.gap)...)
	result.TeacherNotes = append(result.TeacherNotes, copyNotes(copied)...)
}

func (g *grader) readAttempt(files chapters.Files) (*attempt, error) {
	record, err := workspace.ReadRecord(files)
	if err != nil {
		return nil, err
	}
	at, err := g.syllabus.Track.Find(record.Step)
	if err != nil {
		return nil, fmt.Errorf("it is at step %q, which this version of the course does not have", record.Step)
	}

	a := &attempt{at: at, previous: record.Previous}
	a.steps = g.syllabus.Track[:slices.Index(g.syllabus.Track, at)+1]
	a.code, _ = split(files, workspace.IsLearners)
	a.gap = versionGap{exists: record.Version != g.syllabus.Version, theirs: record.Version}
	if a.gap.exists {
		ours, err := g.pack()
		if err != nil {
			return nil, err
		}
		a.update(record.Pack, ours)
	}

	a.parsed = parseWhatCanBe(a.code)
	a.decls = a.parsed.Index()
	a.owners = map[gosource.Key]*track.Step{}
	for _, step := range a.steps {
		for _, f := range slices.Concat(step.Write, step.Revisit) {
			a.owners[f.Key()] = step
		}
	}
	return a, nil
}

// update brings the code from the version of one pack to that of another.
func (a *attempt) update(theirs, ours workspace.Pack) {
	updateAt := func(code chapters.Files, step *track.Step) chapters.Files {
		wasGiven, _ := split(theirs.GivenAt(step.ID), workspace.IsLearners)
		isGiven, _ := split(ours.GivenAt(step.ID), workspace.IsLearners)
		return a.gap.updated(code, wasGiven, isGiven)
	}
	a.code = updateAt(a.code, a.at)
	if a.hasPrevious() {
		a.previous = updateAt(a.previous, a.stepBefore())
	}
}

func (a *attempt) hasPrevious() bool {
	return a.previous != nil && len(a.steps) > 1
}

func (a *attempt) stepBefore() *track.Step {
	return a.steps[len(a.steps)-2]
}

// funcsOf returns the functions that a step owns, and that the engine still has.
func (a *attempt) funcsOf(step *track.Step) []gosource.Key {
	var keys []gosource.Key
	for key := range a.at.After.Learners {
		if a.owners[key] == step {
			keys = append(keys, key)
		}
	}
	return keys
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

// unfitNotes tells of the private tests of a step that could not be used at a later one.
func (g *grader) unfitNotes(ctx context.Context, it Item, at *track.Step) []string {
	own, err := g.suitesFor(ctx, it, at)
	if err != nil {
		return nil // The mark has this error already.
	}

	var notes []string
	for _, outcome := range own.unfit {
		const note = "The private test %s of %s was left out. At step %s, where the workspace is, the course's own solution %s."
		notes = append(notes, fmt.Sprintf(note, outcome.Test.Name, it.Name(), at.ID, outcome.Failure.Kind))
	}
	return notes
}
