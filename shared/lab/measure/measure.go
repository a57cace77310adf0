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

// Run prints the counted table, and then the timed one if that is wanted.
func (p Plan) Run(w io.Writer, wantTimed bool) error {
	counted, err := p.Counted()
	if err != nil {
		return err
	}
	if err := counted.print(w); err != nil {
		return err
	}
	if !wantTimed || p.Timed == nil {
		return nil
	}

	timed, err := p.timeInScratchDir()
	if err != nil {
		return err
	}
	fmt.Fprintln(w)
	return timed.print(w)
}

// timeInScratchDir works under the current folder. The system's temporary
// folder may be in memory, where a sync costs nothing.
func (p Plan) timeInScratchDir() (Table, error) {
	dir, err := os.MkdirTemp(".", ".measure")
	if err != nil {
		return Table{}, err
	}
	table, err := p.Timed(dir)
	return table, errors.Join(err, os.RemoveAll(dir))
}

// Table is the result of a measurement.
type Table struct {
	Title   string
	Columns []string
	rows    [][]string
}

// AddRow adds a row with one cell for each column.
func (t *Table) AddRow(cells ...string) {
	t.rows = append(t.rows, cells)
}

func (t Table) print(out io.Writer) error {
	fmt.Fprintln(out, t.Title)
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, strings.Join(t.Columns, "\t")+"\t")
	for _, row := range t.rows {
		fmt.Fprintln(w, strings.Join(row, "\t")+"\t")
	}
	return w.Flush()
}
