package main

import (
	"fmt"
	"io"

	"github.com/aymanbagabas/go-udiff"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/track"
)

// printStepDiff prints what our solution to a step changes, in the order of its plan.
func printStepDiff(step *track.Step, stat, all bool, out io.Writer) {
	for _, d := range step.Differences() {
		if d.Supporting() && !all {
			continue
		}

		oldName := "before-" + step.ID + "/" + d.Name
		if d.Status == chapters.Added {
			oldName = "/dev/null"
		}
		newName := "after-" + step.ID + "/" + d.Name
		if d.Status == chapters.Removed {
			newName = "/dev/null"
		}
		printDifference(d, udiff.Unified(oldName, newName, string(d.Old), string(d.New)), stat, out)
	}
}

// printDifference prints a file's diff or, with stat, only how large it is.
func printDifference(d chapters.Difference, unified string, stat bool, out io.Writer) {
	if !stat {
		fmt.Fprint(out, unified)
		return
	}
	added, removed := countChangedLines(unified)
	fmt.Fprintf(out, "%-8s %-40s +%d -%d\n", d.Status, d.Name, added, removed)
}
