package tool

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/shell/args"
)

const theEnd = `That was the last step. You have built a transactional storage engine.
Crash it with "go run . crashtest", and see "go run . --help" for what else it can do.
`

func runNext(dir string, argv []string, out io.Writer) error {
	flags := args.Flags()
	timeout := timeoutFlag(flags)
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	w, err := workspace.Open(dir)
	if err != nil {
		return err
	}

	if err := makeSureItPasses(w, *timeout, out); err != nil {
		return err
	}
	if w.IsAtTheEnd() {
		fmt.Fprint(out, theEnd)
		return nil
	}

	done := w.Step()
	opened, err := w.OpenNext()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Step %s is done.\n\n", done.ID)
	PrintOpened(out, opened)
	fmt.Fprintf(out, "\nRead %s, and then run: go tool course check\n", workspace.BriefName(opened.Step.ID))
	return nil
}

// makeSureItPasses runs the tests, unless they have passed on this very code.
func makeSureItPasses(w *workspace.Workspace, timeout time.Duration, out io.Writer) error {
	passed, err := w.HasPassed()
	if passed || err != nil {
		return err
	}

	err = check(w, timeout, out)
	fmt.Fprintln(out)
	if errors.Is(err, ErrFailed) {
		fmt.Fprintln(out, "The next step opens once all the tests pass.")
	}
	return err
}

// PrintOpened tells what there is to do in a step that has just been opened.
func PrintOpened(out io.Writer, opened workspace.Opened) {
	step := opened.Step
	fmt.Fprintf(out, "Step %s: %s\n", step.ID, step.Title)
	printFuncs(out, "To write", step.Write)
	printFuncs(out, "To revisit (the brief says what changes, and why)", step.Revisit)
	printGone(out, opened.Gone)
	PrintNotes(out, opened.Notes)
	if len(opened.Notes) > 0 && opened.Kept != "" {
		fmt.Fprintf(out, "The files as they were are in %s.\n", opened.Kept)
	}
}

// printGone says why the number of earlier tests has fallen.
func printGone(out io.Writer, gone []gotest.Test) {
	if len(gone) == 0 {
		return
	}
	var packages []string
	for _, test := range gone {
		packages = append(packages, test.Package)
	}
	slices.Sort(packages)
	const sentence = "\nThe step removes %d of the earlier tests, in %s. They were about something that it replaces.\n"
	fmt.Fprintf(out, sentence, len(gone), strings.Join(slices.Compact(packages), ", "))
}

// PrintNotes tells what a command has done to the learner's code.
func PrintNotes(out io.Writer, notes []string) {
	if len(notes) > 0 {
		fmt.Fprintln(out, "\nAbout your code:")
	}
	for _, note := range notes {
		for line := range strings.SplitSeq(strings.TrimSpace(note), "\n") {
			fmt.Fprintf(out, "  %s\n", gotest.Printable(line))
		}
	}
}
