// Package measure prints the measurement with which each chapter ends.
package measure

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
)

// Plan is one chapter's measurement.
type Plan struct {
	// Counted uses the simulated disk, and gives the same table on every run.
	Counted func() (Table, error)
	// Timed, if set, uses the real disk under dir, and the clock.
	Timed func(dir string) (Table, error)
}

// Table is a title and rows. A row has a | between its cells.
type Table struct {
	Title string
	Rows  []string
}

// Run prints the plan's tables.
func (p Plan) Run(w io.Writer, timed bool) error {
	counted, err := p.Counted()
	if err != nil {
		return err
	}
	if err := counted.print(w); err != nil || !timed || p.Timed == nil {
		return err
	}
	// Not the system's temporary folder: that may be in memory, where a sync is free.
	dir, err := os.MkdirTemp(".", ".measure")
	if err != nil {
		return err
	}
	table, err := p.Timed(dir)
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		return err
	}
	fmt.Fprintln(w)
	return table.print(w)
}

func (t Table) print(out io.Writer) error {
	fmt.Fprintln(out, t.Title)
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range t.Rows {
		fmt.Fprintln(w, strings.ReplaceAll(row, "|", "\t")+"\t")
	}
	return w.Flush()
}
