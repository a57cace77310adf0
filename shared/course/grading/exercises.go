package grading

import (
	"context"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/grading/submission"
)

// gradeExercises tests each exercise's folder. They have nothing to do with each other.
func (g *grader) gradeExercises(ctx context.Context, work submission.Work, marks []*Mark, result *Result) {
	if len(work.Exercises) == 0 {
		leaveOut(marks, fmt.Errorf("%w: there is no folder of an exercise, such as ex%s", ErrWrongWork, marks[0].ID))
		return
	}

	// Each goroutine has a place of its own for what it finds.
	versions := make([]versionGap, len(marks))
	isCopied := make([]bool, len(marks))
	forEach(marks, func(mark *Mark) error {
		files := work.Exercises[mark.ID]
		if files == nil && work.HasUnread && !mark.IsExtra {
			return fmt.Errorf("%w: its folder was not found, and may be in what the notes name", ErrWrongWork)
		}
		if files == nil {
			mark.Missing = notHandedIn
			return nil
		}

		i := slices.Index(marks, mark)
		var err error
		versions[i], err = g.testExercise(ctx, files, mark)
		if err != nil {
			return err
		}
		isCopied[i], err = hasOurExtension(*mark.Exercise, files)
		return err
	})

	result.Notes = append(result.Notes, g.versionNotes(versions...)...)
	var copied []string
	for i, mark := range marks {
		if isCopied[i] {
			copied = append(copied, mark.ID)
		}
	}
	result.TeacherNotes = append(result.TeacherNotes, copyNotes(copied)...)
}

func (g *grader) testExercise(ctx context.Context, files chapters.Files, mark *Mark) (versionGap, error) {
	record, err := exercise.ReadRecord(files)
	if err != nil {
		return versionGap{}, err
	}
	own, err := g.suitesFor(ctx, mark.Item, nil)
	if err != nil {
		return versionGap{}, err
	}

	code, _ := split(files, isEngineSource)
	gap := versionGap{exists: record.Version != g.syllabus.Version, theirs: record.Version}
	if gap.exists && record.Starter != nil {
		oldStarter, _ := split(record.Starter, isEngineSource)
		starter, err := g.starterOf(mark.Item)
		if err != nil {
			return gap, err
		}
		code = gap.updated(code, oldStarter, starter)
	}

	// The tests may use only one package, and a change to it may have broken another.
	mark.Outcomes, err = g.try(ctx, trial{suites: own.suites, code: code, maxStops: maxStops, needsWholeEngine: true})
	if err != nil {
		return gap, err
	}
	err = gap.examine(*mark, files, own.suites[0].given)
	return gap, err
}
