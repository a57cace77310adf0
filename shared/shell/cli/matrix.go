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

// matrix runs each anomaly under each protocol, or draws the cells that are named.
func (c Chapter) matrix(argv []string, std Streams) error {
	if !c.hasLab() {
		return errNoLab("matrix")
	}
	rest, err := args.Parse(args.Flags(), argv, 2)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return c.drawCells(std.Out, rest[0], args.At(rest, 1))
	}

	var levels []matrixRow
	var protocols []matrixRow
	for _, protocol := range c.Lab.Protocols {
		protocols = append(protocols, matrixRow{title: protocol.Name, protocol: protocol})
		if protocol.Level != "" {
			title := fmt.Sprintf("%-17s(%s)", protocol.Level, protocol.Name)
			levels = append(levels, matrixRow{title: title, protocol: protocol})
		}
	}

	fmt.Fprintln(std.Out, "Isolation levels")
	if err := c.printMatrix(std.Out, c.Lab.Classics, levels); err != nil {
		return err
	}
	fmt.Fprintln(std.Out, "\nHermitage, after Martin Kleppmann")
	if err := c.printMatrix(std.Out, c.Lab.Hermitage(), protocols); err != nil {
		return err
	}
	fmt.Fprint(std.Out, matrixLegend)
	return nil
}

type matrixRow struct {
	title    string
	protocol isolation.Protocol
}

func (c Chapter) printMatrix(out io.Writer, columns []demo.Script, rows []matrixRow) error {
	table := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	for _, anomaly := range columns {
		fmt.Fprint(table, "\t", anomaly.Name)
	}
	fmt.Fprintln(table)

	for _, row := range rows {
		fmt.Fprint(table, row.title)
		for _, anomaly := range columns {
			cell, err := c.Lab.Cell(anomaly, row.protocol)
			if err != nil {
				return err
			}
			fmt.Fprint(table, "\t", cell)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// drawCells draws one cell as a timeline, or with no protocol a whole column.
func (c Chapter) drawCells(out io.Writer, anomalyName, protocolName string) error {
	anomaly, err := c.findColumn(anomalyName)
	if err != nil {
		return err
	}
	protocols, err := c.protocols(protocolName)
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "%s: %s\n", anomaly.Name, anomaly.Story)
	for _, protocol := range protocols {
		cell, err := c.Lab.Cell(anomaly, protocol)
		if err != nil {
			return err
		}
		fmt.Fprintln(out)
		drawOutcome(out, protocol, cell.Outcome)
		fmt.Fprintf(out, "  Cell: %v. The test: %s.\n", cell, anomaly.Rule)
	}
	return nil
}

func (c Chapter) findColumn(name string) (demo.Script, error) {
	var names []string
	for _, anomaly := range slices.Concat(c.Lab.Classics, c.Lab.Hermitage()) {
		if strings.EqualFold(anomaly.Name, name) {
			return anomaly, nil
		}
		names = append(names, anomaly.Name)
	}
	return demo.Script{}, args.Mistake(fmt.Errorf(
		"part %d's matrix has no anomaly %q; choose from: %s", c.Part, name, strings.Join(names, ", ")))
}
