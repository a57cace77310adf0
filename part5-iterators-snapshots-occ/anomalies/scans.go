package anomalies

import (
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/shared/shell"
)

// Here part 4's exhibits learn to scan. None of them protects a range.

func (t *inPlace) Scan(lower, upper []byte) ([]shell.Row, error) {
	return commands.Scan(t.db, lower, upper)
}

func (t *buffered) Scan(lower, upper []byte) ([]shell.Row, error) {
	return t.scanOver(t.db, lower, upper)
}

// scanOver lays the transaction's writes over what base holds.
func (t *buffered) scanOver(base commands.Iterable, lower, upper []byte) (rows []shell.Row, err error) {
	stored, err := commands.Rows(base.NewIterator(lower, upper))
	values := map[string][]byte{}
	for _, row := range stored {
		values[row.Key] = []byte(row.Value)
	}
	maps.Copy(values, t.writes)
	r, nonEmpty := ranges.New(lower, upper)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if values[key] != nil && nonEmpty && r.Contains(key) {
			rows = append(rows, shell.Row{Key: key, Value: string(values[key])})
		}
	}
	return rows, err
}

// Scan locks each key that it finds. Waiting for one may change the result, so
// it scans until it finds none that it has not locked.
func (t *locked) Scan(lower, upper []byte) ([]shell.Row, error) {
	seen := map[string]bool{}
	for {
		rows, err := commands.Scan(t.txn, lower, upper)
		i := slices.IndexFunc(rows, func(row shell.Row) bool { return !seen[row.Key] })
		if err != nil || i < 0 {
			return rows, err
		}
		seen[rows[i].Key] = true
		if err := t.with([]byte(rows[i].Key), lock.Shared, func() error { return nil }); err != nil {
			return nil, err
		}
	}
}
