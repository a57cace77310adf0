package anomalies

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

// A flawedScan builds a scan's result from the merged stream. It is given the
// rows so far and the next entry, and it returns the new rows.
type flawedScan func(rows []shell.Row, entry engine.Decision) []shell.Row

// everyVersion does not notice that a newer version shadows an older one.
func everyVersion(rows []shell.Row, entry engine.Decision) []shell.Row {
	if entry.Verdict == engine.TooNew || entry.Key.IsTombstone() {
		return rows
	}
	return append(rows, shell.Row{Key: string(entry.Key.User), Value: string(entry.Value)})
}

// firstValue takes one value of each key, even if a tombstone came before it.
func firstValue(rows []shell.Row, entry engine.Decision) []shell.Row {
	if len(rows) > 0 && rows[len(rows)-1].Key == string(entry.Key.User) {
		return rows
	}
	return everyVersion(rows, entry)
}
