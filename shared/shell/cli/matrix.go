package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell/args"
)

const matrixLegend = `
HAPPENS   the anomaly happened       aborted   a transaction was rolled back
waited    a transaction waited       snapshot  a read was given an older version
buffered  writes were out of sight until their commit
To open a cell: matrix ANOMALY PROTOCOL, as in matrix G2-item read-committed
`

func (c Chapter) matrix(argv []string, std Streams) error {
	rest, err := args.Parse(args.Flags(), argv, 2)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return c.openCells(std.Out, rest[0], args.At(rest, 1))
	}
	fmt.Fprintln(std.Out, "Isolation levels")
	if err := c.table(std.Out, c.Lab.Classics, c.Lab.Levels()); err != nil {
		return err
	}
	var rows []isolation.Level
	for _, p := range c.Lab.Protocols {
		rows = append(rows, isolation.Level{Protocol: p})
	}
	fmt.Fprintln(std.Out, "\nHermitage, after Martin Kleppmann")
	if err := c.table(std.Out, c.Lab.Hermitage(), rows); err != nil {
		return err
	}
	fmt.Fprint(std.Out, matrixLegend)
	return nil
}

func (c Chapter) table(out io.Writer, columns []demo.Anomaly, rows []isolation.Level) error {
	w := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	fmt.Fprintln(w, "\t"+strings.Join(demo.Names(columns), "\t"))
	for _, row := range rows {
		cells := []string{row.Protocol.Name}
		if row.Name != "" {
			cells[0] = fmt.Sprintf("%-17s(%s)", row.Name, row.Protocol.Name)
		}
		for _, a := range columns {
			cell, err := c.Lab.Cell(a, row.Protocol)
			if err != nil {
				return err
			}
			cells = append(cells, cell.String())
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	return w.Flush()
}

// openCells draws one cell, or with no protocol a whole column.
func (c Chapter) openCells(out io.Writer, name, protocol string) error {
	all := slices.Concat(c.Lab.Classics, c.Lab.Hermitage())
	i := slices.IndexFunc(all, func(a demo.Anomaly) bool { return strings.EqualFold(a.Name, name) })
	if i < 0 {
		return args.Mistake(fmt.Errorf("part %d's matrix has no anomaly %q; choose from: %s", c.Part, name, strings.Join(demo.Names(all), ", ")))
	}
	protocols, err := c.protocols(protocol)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s: %s\n", all[i].Name, all[i].Story())
	for _, p := range protocols {
		cell, err := c.Lab.Cell(all[i], p)
		if err != nil {
			return err
		}
		fmt.Fprintln(out)
		drawOutcome(out, p, cell.Outcome)
		fmt.Fprintf(out, "  Cell: %v. The test: %s.\n", cell, all[i].Rule)
	}
	return nil
}
