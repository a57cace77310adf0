package main

import (
	"errors"
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/shell/args"
)

// runReset restores one starter in a workspace.
func runReset(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the exercise", "the folder")
	if err != nil {
		return err
	}
	e, err := chooseOneExercise(course, rest[0])
	if err != nil {
		return err
	}

	dir := rest[1]
	kept, err := exercise.Reset(dir, e)
	needsUpdate := errors.Is(err, exercise.ErrOtherVersion)
	if err != nil && !needsUpdate {
		return err
	}

	fmt.Fprintf(out, "Exercise %s is as new. Your attempt is in %s.\n", e.ID, kept)
	if needsUpdate {
		fmt.Fprintf(out, "It may not compile yet, as %v.\n%s\n", err, adviceToUpdate(dir))
	}
	return nil
}
