package main

import (
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runCheck shows a student which exercises are solved, and what to do next.
func runCheck(course chapters.Course, argv []string, out io.Writer) error {
	dirs, err := args.Parse(args.Flags(), argv, 0, "the folder")
	if err != nil {
		return err
	}
	_, err = workspace.Find(dirs[0])
	isOfTheTrack := err == nil
	if isOfTheTrack {
		return tool.Run(dirs[0], []string{"check"}, out)
	}

	exercises, err := exercisesToGrade(course, dirs, "")
	if err != nil {
		return err
	}
	rows, err := gradeWithProgress(dirs, exercises, defaultTimeout)
	if err != nil {
		return err
	}

	marks := rows[0]
	for _, mark := range marks {
		symbol := "·"
		if mark.Solved() {
			symbol = "✓"
		}
		fmt.Fprintf(out, "%s %-4s %s: %s\n", symbol, mark.ID, mark.Kind, mark.Title)
	}
	fmt.Fprintf(out, "%d of %d solved.\n", totalScore(marks), len(marks))

	for _, mark := range marks {
		if !mark.Solved() {
			printNext(out, mark)
			break
		}
	}
	return nil
}

// printNext tells what is wrong with the exercise to work on next.
func printNext(out io.Writer, mark exercise.Mark) {
	fmt.Fprintf(out, "\nNext is %s (%s).\n", mark.ID, mark.Failure.Reason)
	fmt.Fprintf(out, "What has to hold: %s\n\n", mark.Invariant)
	fmt.Fprintf(out, "%s\n\n", mark.Failure.Output)
	fmt.Fprintf(out, "For a hint: go run ./shared/course hint %s\n", mark.ID)
}
