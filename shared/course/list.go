package main

import (
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/shell/args"
)

// runList prints a line for each step and each exercise. It then reports the mistakes
// in the exercises' descriptions.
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
	faults := exercise.Faults(exercises)
	for _, e := range exercises {
		if e.Fault() == nil {
			fmt.Fprintf(out, "%-4s %-9s %-11s %s\n", e.ID, e.Kind, e.Time, e.Title)
		}
	}
	return faults
}
