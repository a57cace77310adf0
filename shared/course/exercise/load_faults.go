package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/shared/course/gotest"
)

// Fault returns all the mistakes in the exercise's description, one to a line, or nil.
// An exercise with a fault has no starter and no solution, so it can cost nobody a mark.
func (e Exercise) Fault() error {
	if e.fault == nil {
		return nil
	}
	return e.fault()
}

// Faults returns the faults of all the exercises, or nil.
func Faults(exercises []Exercise) error {
	faults := make([]error, len(exercises))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range exercises {
		group.Go(func() error {
			faults[i] = e.Fault()
			return nil
		})
	}
	err := group.Wait()
	return errors.Join(append(faults, err)...)
}

// A problem is one mistake in a description.
type problem struct {
	line  int
	field string
	text  string // what is wrong, and what is wanted
}

func (d *description) report(line int, field, format string, values ...any) {
	d.problems = append(d.problems, problem{line: line, field: field, text: fmt.Sprintf(format, values...)})
}

// asError lists the problems in the order of the page, in the form that editors can follow.
func (d *description) asError() error {
	slices.SortStableFunc(d.problems, func(a, b problem) int {
		return cmp.Compare(a.line, b.line)
	})

	var lines []error
	for _, p := range d.problems {
		place := fmt.Sprintf("%s/%s:%d", d.Chapter.Name, pageFile, p.line)
		if d.ID != "" {
			place += ": exercise " + d.ID
		}
		lines = append(lines, fmt.Errorf("%s: %s: %s", place, p.field, gotest.Printable(p.text)))
	}
	return errors.Join(lines...)
}

// nearest returns the name that was most likely meant, or "" if none is close.
func nearest(typed string, names []string) string {
	best := ""
	limit := max(2, len(typed)/3)
	for _, name := range names {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name))
		if distance <= limit {
			best = name
			limit = distance - 1
		}
	}
	return best
}

// suggest asks whether the nearest name was meant. If none is close, it gives the advice.
func suggest(typed string, names []string, advice string) string {
	meant := nearest(typed, names)
	if meant == "" {
		return advice
	}
	return fmt.Sprintf("did you mean `%s`?", meant)
}
