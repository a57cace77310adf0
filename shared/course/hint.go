package main

import (
	"fmt"
	"io"
	"strconv"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

// runHint prints one hint, and the command that gives more help.
func runHint(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1, "the exercise")
	if err != nil {
		return err
	}
	e, err := chooseOneExercise(course, rest[0])
	if err != nil {
		return err
	}

	if len(e.Hints) == 0 {
		fmt.Fprintf(out, "Exercise %s has no hints.\n", e.ID)
		return nil
	}

	number := 1
	last := len(e.Hints)
	if len(rest) > 1 {
		number, err = strconv.Atoi(rest[1])
		if err != nil || number < 1 || number > last {
			return args.Mistake(fmt.Errorf("exercise %s has hints 1 to %d", e.ID, last))
		}
	}

	nextCommand := fmt.Sprintf("hint %s %d", e.ID, number+1)
	if number == last {
		nextCommand = "solution " + e.ID
	}
	fmt.Fprintf(out, "Hint %d of %d: %s\n\n", number, last, e.Hints[number-1])
	fmt.Fprintf(out, "Still stuck? go run ./shared/course %s\n", nextCommand)
	return nil
}
