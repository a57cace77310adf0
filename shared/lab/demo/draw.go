package demo

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/terrace/shared/shell"
)

const width = 96

// Draw lays the timeline out with time running down. While several clients
// are at work, each has a column.
func (t Timeline) Draw() (lines []string) {
	t = slices.DeleteFunc(slices.Clone(t), func(e shell.Event) bool {
		return e.Line.Is("RETRY") && e.Result.Kind == shell.Skipped // there was nothing to retry
	})
	labelled := func(e shell.Event) bool { return e.Line.Label != "" }
	first := slices.IndexFunc(t, labelled)
	if first < 0 {
		return t.drawPlain()
	}
	end := len(t)
	for !labelled(t[end-1]) && !t[end-1].Resumed {
		end--
	}
	return slices.Concat(t[:first].drawPlain(), t[first:end].drawColumns(), t[end:].drawPlain())
}

func (t Timeline) drawPlain() (lines []string) {
	for _, e := range t {
		lines = append(lines, wrap(e.String(), width)...)
	}
	return lines
}

func (t Timeline) drawColumns() (lines []string) {
	var labels []string
	for _, e := range t {
		if !slices.Contains(labels, e.Line.Label) {
			labels = append(labels, e.Line.Label)
		}
	}
	slices.Sort(labels)
	cell := min((width+3)/len(labels)-3, 44)
	if len(labels) == 1 {
		return t.drawPlain()
	}
	row := func(cells []string, gap string) string {
		for i := range cells {
			cells[i] = fmt.Sprintf("%-*s", cell, cells[i])
		}
		return strings.TrimRight(strings.Join(cells, gap), " ")
	}
	rule := func(joint string) string {
		return row(slices.Repeat([]string{strings.Repeat("─", cell)}, len(labels)), "─"+joint+"─")
	}

	titles := slices.Clone(labels)
	if titles[0] == "" {
		titles[0] = "(no label)"
	}
	lines = append(lines, rule("┬"), row(titles, " │ "), rule("┼"))
	for _, e := range t {
		column := slices.Index(labels, e.Line.Label)
		limit := cell
		if len(e.Result.Drawing) > 0 { // a drawing keeps its shape, and runs over the columns to its right
			limit = width
		}
		for _, text := range wrap(e.WithoutLabel(), limit) {
			cells := make([]string, len(labels))
			cells[column] = text
			if utf8.RuneCountInString(text) > cell {
				cells = cells[:column+1]
			}
			lines = append(lines, row(cells, " │ "))
		}
	}
	return append(lines, rule("┴"))
}

// wrap breaks text into lines that fit, before a remark if it can.
func wrap(text string, limit int) (lines []string) {
	const indent = "    "
	for line := range strings.SplitSeq(text, "\n") {
		for utf8.RuneCountInString(line) > limit {
			fits := string([]rune(line)[:limit+1])
			cut := strings.LastIndex(fits, "  (")
			if cut <= len(indent) {
				cut = strings.LastIndex(fits, " ")
			}
			if cut <= len(indent) {
				break
			}
			lines = append(lines, strings.TrimRight(line[:cut], " "))
			line = indent + strings.TrimLeft(line[cut:], " ")
		}
		lines = append(lines, line)
	}
	return lines
}
