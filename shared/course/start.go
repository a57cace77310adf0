package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runStart writes exercises into a workspace.
func runStart(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the part or exercise", "the folder")
	if err != nil {
		return err
	}
	chosen, err := chooseExercises(course, rest[0])
	if err != nil {
		return err
	}

	dir := rest[1]
	added, err := exercise.Start(dir, chosen)
	if errors.Is(err, exercise.ErrOtherVersion) {
		return fmt.Errorf("nothing has been added yet, as %w.\n%s\nThen run start again", err, adviceToUpdate(dir))
	}
	if err != nil {
		return err
	}

	leftAlone := len(chosen) - len(added)
	fmt.Fprintf(out, "%s: %d added, %d there already and left alone.\n", dir, len(added), leftAlone)
	fmt.Fprintf(out, "Begin with %s. To see how far you are:\n", filepath.Join(dir, chosen[0].Folder(), "EXERCISE.md"))
	fmt.Fprintf(out, "  go run ./shared/course check %s\n", tool.Quoted(dir))
	return nil
}
