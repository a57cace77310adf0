package main

import (
	"fmt"
	"io"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runSkip puts our code for the current step into a workspace.
func runSkip(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the folder")
	if err != nil {
		return err
	}
	w, err := workspace.Open(rest[0])
	if err != nil {
		return err
	}
	step, err := chooseStep(course, w.Step().ID)
	if err != nil {
		return err
	}
	skipped, err := w.Skip(step.After.Source)
	if err != nil {
		return err
	}

	if len(skipped.Replaced) == 0 {
		fmt.Fprintf(out, "The workspace has our code for step %s already.\n", step.ID)
	} else {
		fmt.Fprintf(out, "Step %s now has our code for %s.\n", step.ID, strings.Join(skipped.Replaced, ", "))
		fmt.Fprintf(out, "Your attempt is kept in %s.\n", skipped.Kept)
	}
	tool.PrintNotes(out, skipped.Notes)
	if err := warnOfOtherVersion(out, course, w); err != nil {
		return err
	}
	fmt.Fprintln(out, "\nTo go on, run this in the workspace: go tool course next")
	return nil
}

func warnOfOtherVersion(out io.Writer, course chapters.Course, w *workspace.Workspace) error {
	ours, err := course.Version()
	if err != nil {
		return err
	}
	theirs, err := w.Version()
	if err != nil || theirs == ours {
		return err
	}
	fmt.Fprintf(out, "\nThe workspace is from another version of the course, so our code may not fit it.\n%s\n", adviceToUpdate(w.Dir))
	return nil
}
