package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/course/grading/report"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runCheck shows a student which exercises are solved, and what to do next.
func runCheck(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the folder")
	if err != nil {
		return err
	}
	dir := rest[0]
	_, err = workspace.Find(dir)
	isOfTheTrack := err == nil
	if isOfTheTrack {
		return tool.Run(dir, []string{"check"}, out)
	}

	result, err := gradeExercisesIn(course, dir)
	if err != nil {
		return err
	}
	printSolved(out, result.Marks)
	for _, note := range result.Notes {
		fmt.Fprintln(out, note)
	}

	next := slices.IndexFunc(result.Marks, func(mark grading.Mark) bool {
		return len(mark.Failed()) > 0
	})
	if next >= 0 {
		printNext(out, result.Marks[next])
	}

	var faults []error
	for _, mark := range result.Marks {
		if mark.NotGraded != nil {
			faults = append(faults, fmt.Errorf("%s could not be tested: %w", mark.ID, mark.NotGraded))
		}
	}
	return errors.Join(faults...)
}

// gradeExercisesIn tests all the exercises that a workspace has.
func gradeExercisesIn(course chapters.Course, dir string) (grading.Result, error) {
	mine := submission.Submission{Name: dir, Path: dir}
	work, err := mine.Read()
	if err != nil && !errors.Is(err, submission.ErrNoWorkspace) {
		return grading.Result{}, fmt.Errorf("%s: %w", dir, err)
	}
	syllabus, err := grading.LoadSyllabus(course)
	if err != nil {
		return grading.Result{}, err
	}
	assignment := syllabus.Exercises(slices.Collect(maps.Keys(work.Exercises)))
	if len(assignment) == 0 {
		const advice = "name a folder that start made, which has folders such as ex1.3"
		return grading.Result{}, errors.New("no exercises found there; " + advice)
	}

	rules := grading.Rules{Assignment: assignment, Timeout: grading.DefaultTimeout, AllOrNothing: true, StopsAtFailure: true}
	results, err := gradeWithProgress(syllabus, rules, []submission.Submission{mine})
	if err != nil {
		return grading.Result{}, err
	}
	return results[0], nil
}

func printSolved(out io.Writer, marks []grading.Mark) {
	solved := 0
	for _, mark := range marks {
		symbol := "·"
		if mark.IsSolved() {
			symbol = "✓"
			solved++
		}
		fmt.Fprintf(out, "%s %-4s %s: %s\n", symbol, mark.ID, mark.Exercise.Kind, mark.Title)
	}
	fmt.Fprintf(out, "%d of %d solved.\n", solved, len(marks))
}

// printNext tells what is wrong with the exercise to work on next.
func printNext(out io.Writer, mark grading.Mark) {
	fmt.Fprintf(out, "\nNext is %s (%s).\n", mark.ID, report.Reason(mark))
	fmt.Fprintf(out, "What has to hold: %s\n\n", mark.Exercise.Invariant)
	fmt.Fprintf(out, "%s\n\n", mark.Failed()[0].Failure.Output)
	if len(mark.Exercise.Hints) > 0 {
		fmt.Fprintf(out, "For a hint: go run ./shared/course hint %s\n", mark.ID)
	}
}
