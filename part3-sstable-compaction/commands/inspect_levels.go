package commands

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// inspectLevels draws each table as a bar over the keys that it spans.
func (s *Session) inspectLevels(*shell.Call) shell.Result {
	const shownPerLevel, width = 12, 32
	layout, err := s.DB.InspectLevels()
	if err != nil {
		return shell.Done(err)
	}
	// Keys have an order but no distance, so a key's place is its rank among
	// the ends of all tables.
	var ends []string
	for _, t := range slices.Concat(layout.Levels[:]...) {
		ends = append(ends, string(t.Smallest), string(t.Largest))
	}
	slices.Sort(ends)
	ends = slices.Compact(ends)
	column := func(key []byte) int {
		rank, _ := slices.BinarySearch(ends, string(key))
		return rank * (width - 1) / max(len(ends)-1, 1)
	}

	lines := []string{"memtable: " + shell.Bytes(layout.MemtableBytes)}
	if layout.ImmutableBytes > 0 {
		lines = append(lines, "immutable memtable: "+shell.Bytes(layout.ImmutableBytes))
	}
	if len(ends) == 0 {
		lines = append(lines, "no tables yet; FLUSH makes one, and INSPECT MEMTABLE shows what is in memory")
	}
	for level, tables := range layout.Levels {
		if len(tables) > 0 {
			lines = append(lines, fmt.Sprintf("L%d: %s in %s", level, shell.Bytes(tables.Size()), shell.Count(len(tables), "table")))
		}
		for _, t := range tables[:min(len(tables), shownPerLevel)] {
			from := column(t.Smallest)
			to := column(t.Largest)
			bar := strings.Repeat("·", from) + strings.Repeat("█", to-from+1) + strings.Repeat("·", width-1-to)
			lines = append(lines, fmt.Sprintf("  %s %s %s to %s", filename.Table(t.Number), bar, script.Brief(t.Smallest), script.Brief(t.Largest)))
		}
		if len(tables) > shownPerLevel {
			lines = append(lines, fmt.Sprintf("  and %d more", len(tables)-shownPerLevel))
		}
	}
	return shell.Draw(lines)
}
