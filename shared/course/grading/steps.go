package grading

import (
	"context"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
)

// An attempt is a student's workspace of the build track.
type attempt struct {
	*engine
	start string // the step at which it was made, or "" if it does not say
	gap   versionGap

	// before is the engine without the work on the step that it is at. It is nil if the
	// workspace has no copy from which to take that back.
	before *engine
}

// gradeSteps tests a workspace at the step where it is, as its own check does. Then it
// gives each step that has failed its second chances.
func (g *grader) gradeSteps(ctx context.Context, files chapters.Files, marks []*Mark, result *Result) {
	if files == nil {
		leaveOut(marks, fmt.Errorf("%w: there are exercises, but no workspace of the build track", ErrWrongWork))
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
		mark.Outcomes, err = g.try(ctx, trial{suites: own.suites, code: a.code, maxStops: maxStops})
		return err
	})
	asHandedIn := outcomesOf(reached)
	g.giveSecondChances(ctx, a, reached)
	result.TeacherNotes = append(result.TeacherNotes, excusedNotes(asHandedIn, outcomesOf(reached))...)

	var copied []string
	for _, mark := range reached {
		if mark.NotGraded == nil {
			mark.NotGraded = a.gap.examine(*mark, files, a.at.After.Files)
		}
		isOurs := a.hasOurStep(mark.Step)
		wasGiven := mark.ID < a.start // The steps' IDs sort in the order of the track.
		switch {
		case isOurs && wasGiven:
			const problem = "%w: this workspace was made at step %s, with the course's code for the steps before"
			leaveOut([]*Mark{mark}, fmt.Errorf(problem, ErrWrongWork, a.start))
		case isOurs:
			copied = append(copied, mark.ID)
		}
		result.TeacherNotes = append(result.TeacherNotes, g.leftOutNotes(ctx, mark.Item, a.at)...)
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
	steps := g.syllabus.Track[:slices.Index(g.syllabus.Track, at)+1]

	a := &attempt{start: record.Start}
	a.gap = versionGap{exists: record.Version != g.syllabus.Version, theirs: record.Version}
	code, _ := split(files, workspace.IsLearners)
	code, err = g.updatedAt(at, code, record.Pack, &a.gap)
	if err != nil {
		return nil, err
	}
	a.engine = newEngine(steps, code)
	if record.Previous == nil || len(steps) == 1 {
		return a, nil
	}

	saved, err := g.updatedAt(steps[len(steps)-2], record.Previous, record.Pack, &a.gap)
	if err != nil {
		return nil, err
	}
	a.before = takenBack(a.engine, saved)
	return a, nil
}

// updatedAt brings a student's code for a step from their version of the track to ours.
func (g *grader) updatedAt(step *track.Step, code chapters.Files, theirs workspace.Pack, gap *versionGap) (chapters.Files, error) {
	if !gap.exists {
		return code, nil
	}
	ours, err := g.pack()
	if err != nil {
		return nil, err
	}
	wasGiven, _ := split(theirs.GivenAt(step.ID), workspace.IsLearners)
	isGiven, _ := split(ours.GivenAt(step.ID), workspace.IsLearners)
	return gap.updated(code, wasGiven, isGiven), nil
}

// leftOutNotes tells of the private tests of a step that could not be used at a later one.
func (g *grader) leftOutNotes(ctx context.Context, it Item, at *track.Step) []string {
	own, err := g.suitesFor(ctx, it, at)
	if err != nil {
		return nil // The mark has this error already.
	}

	var notes []string
	for _, outcome := range own.leftOut {
		const note = "The private test %s of %s was left out. At step %s, where the workspace is, the course's own solution %s."
		notes = append(notes, fmt.Sprintf(note, outcome.Test.Name, it.Name(), at.ID, outcome.Failure.Kind))
	}
	return notes
}
