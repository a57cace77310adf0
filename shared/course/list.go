package main

import (
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

// runList prints a line for each step and each exercise.
func runList(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	steps, exercises, err := chooseWork(course, args.At(rest, 0))
	if err != nil {
		return err
	}

	for _, step := range steps {
		size := fmt.Sprintf("%d lines", step.Lines())
		fmt.Fprintf(out, "%-4s %-9s %-11s %s\n", step.ID, "Step", size, step.Brief.Title)
	}
	for _, e := range exercises {
		fmt.Fprintf(out, "%-4s %-9s %-11s %s\n", e.ID, e.Kind, e.Time, e.Title)
	}
	return nil
}
