package main

import (
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

// runMutate lists the small changes to a step's solution that its tests do not notice.
func runMutate(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the step")
	if err != nil {
		return err
	}
	step, err := chooseStep(course, rest[0])
	if err != nil {
		return err
	}
	result, err := step.Mutate()
	if err != nil {
		return err
	}

	for _, m := range result.Survived {
		fmt.Fprintf(out, "%s:%d: %s: %s\n", m.File, m.Line, m.Func, m.Change)
	}
	caught := len(result.Caught)
	fmt.Fprintf(out, "%s: the tests catch %d of %d mutants.\n", step.ID, caught, caught+len(result.Survived))
	return nil
}
