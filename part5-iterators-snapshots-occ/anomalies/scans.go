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
func (t *buffered) scanOver(base commands.Iterable, lower, upper []byte) ([]shell.Row, error) {
	stored, err := commands.Rows(base.NewIterator(lower, upper))
	if err != nil {
		return nil, err
	}
	bounds, nonEmpty := ranges.New(lower, upper)
	if !nonEmpty {
		return nil, nil
	}

	values := map[string][]byte{}
	for _, row := range stored {
		values[row.Key] = []byte(row.Value)
	}
	maps.Copy(values, t.writes)

	var rows []shell.Row
	for _, key := range slices.Sorted(maps.Keys(values)) {
		isDeleted := values[key] == nil
		if !isDeleted && bounds.Contains(key) {
			rows = append(rows, shell.Row{Key: key, Value: string(values[key])})
		}
	}
	return rows, nil
}

// Scan locks each key that it finds. Waiting for one may change the result, so
// it scans until it finds none that it has not locked.
func (t *locked) Scan(lower, upper []byte) ([]shell.Row, error) {
	seen := map[string]bool{}
	isNew := func(row shell.Row) bool {
		return !seen[row.Key]
	}

	for {
		rows, err := commands.Scan(t.inner, lower, upper)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(rows, isNew)
		if i < 0 {
			return rows, nil
		}

		key := rows[i].Key
		seen[key] = true
		if err := t.lock([]byte(key), lock.Shared); err != nil {
			return nil, err
		}
		t.afterUse()
	}
}
