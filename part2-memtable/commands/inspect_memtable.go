package commands

import (
	"fmt"
	"strings"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// inspectMemtable draws the skip list on its side: a row is a node, and a
// column is a level, whose link passes over the nodes that are too short.
func (s *Session) inspectMemtable(*shell.Call) shell.Result {
	const shown = 32
	now, towers, err := s.DB.InspectMemtable()
	if err != nil {
		return shell.Done(err)
	}
	var entries []keys.Entry
	var heights []int
	total := 0
	levels := 1
	for entry, height := range towers {
		total++
		if total <= shown {
			entries = append(entries, entry)
			heights = append(heights, height)
			levels = max(levels, height)
		}
	}

	row := func(height int, text string) string {
		return strings.Repeat("│ ", levels-height) + strings.Repeat("● ", height) + " " + text
	}
	scale := ""
	for level := levels - 1; level >= 0; level-- {
		scale += fmt.Sprintf("%-2d", level)
	}
	lines := []string{
		fmt.Sprintf("memtable: %s; the published sequence number is %d", shell.Count(total, "node"), now),
		scale + " level",
		row(levels, "head"),
	}
	for i, entry := range entries {
		lines = append(lines, row(heights[i], describeEntry(entry)))
	}
	if total > shown {
		lines = append(lines, row(0, fmt.Sprintf("and %d more", total-shown)))
	}
	return shell.Draw(lines)
}

func describeEntry(e keys.Entry) string {
	name := fmt.Sprintf("%s@%d", script.Brief(e.Key.User), e.Key.Seq())
	if e.Key.IsTombstone() {
		return name + " tombstone"
	}
	return name + " = " + script.Brief(e.Value)
}
