package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/shell/args"
)

// runSolution prints an exercise's explanation, and the diff that solves it.
func runSolution(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the exercise")
	if err != nil {
		return err
	}
	e, err := chooseOneExercise(course, rest[0])
	if err != nil {
		return err
	}
	starter, err := e.Starter()
	if err != nil {
		return err
	}
	solution, err := e.Solution()
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "%s\n\n%s\n\n", e.Heading(), e.Explanation)
	if e.Kind == exercise.BugHunt {
		return nil // The explanation holds the diff already.
	}

	// The diff of a file that has not changed is empty.
	for _, name := range slices.Sorted(maps.Keys(solution)) {
		path := e.Folder() + "/" + name
		before := string(starter[name])
		after := string(solution[name])
		fmt.Fprint(out, udiff.Unified("a/"+path, "b/"+path, before, after))
	}
	return nil
}
