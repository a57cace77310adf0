package anomalies

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// Measure sets OCC against 2PL as the same clients share fewer and fewer keys.
var Measure = measure.Plan{Counted: countContention, Timed: timeContention}

const clients = 8

var keyCounts = []int{1000, 30, 8, 1}

func countContention() (measure.Table, error) {
	table := measure.Table{
		Title:   "50 rounds in which 8 clients each update a random key, all at once",
		Columns: []string{"keys", "optimistic: retries", "locking: retries", "locking: waits"},
	}
	for _, keys := range keyCounts {
		lines, err := parseLines(contentionScript(keys))
		if err != nil {
			return measure.Table{}, err
		}
		underOCC, err := demo.Record(commands.Part, optimistic.open, lines)
		if err != nil {
			return measure.Table{}, err
		}
		under2PL, err := demo.Record(commands.Part, waiting.open, lines)
		if err != nil {
			return measure.Table{}, err
		}

		table.AddRow(
			strconv.Itoa(keys),
			strconv.Itoa(underOCC.Aborts()),
			strconv.Itoa(under2PL.Aborts()),
			strconv.Itoa(readsThatWaited(under2PL)),
		)
	}
	return table, nil
}

// contentionScript has rounds in which all clients read before any of them writes.
func contentionScript(keys int) string {
	const rounds = 50
	random := rand.New(rand.NewPCG(5, 5))

	var text strings.Builder
	for range rounds {
		var keyOf [clients]int
		for client := range clients {
			keyOf[client] = random.IntN(keys)
			fmt.Fprintf(&text, "T%d: GET k%d FOR UPDATE\n", client, keyOf[client])
		}
		for client, key := range keyOf {
			fmt.Fprintf(&text, "T%d: PUT k%d = k%d + 1\n", client, key, key)
			fmt.Fprintf(&text, "T%d: COMMIT\n", client)
			fmt.Fprintf(&text, "T%d: RETRY\n", client)
		}
	}
	return text.String()
}

func parseLines(text string) ([]script.Line, error) {
	var lines []script.Line
	for line, err := range script.Lines(strings.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func readsThatWaited(timeline demo.Timeline) int {
	count := 0
	for _, event := range timeline {
		if event.Resumed && event.Effect == shell.ReadsKey {
			count++
		}
	}
	return count
}

func timeContention(dir string) (measure.Table, error) {
	table := measure.Table{
		Title:   "8 goroutines on this disk, with durable commits",
		Columns: []string{"keys", "optimistic: commits a second", "retries", "locking: commits a second", "retries"},
	}
	for _, keys := range keyCounts {
		row := []string{strconv.Itoa(keys)}
		for i, update := range []updateFunc{updateOptimistically, updateUnderLock} {
			path := filepath.Join(dir, fmt.Sprintf("%d-%d", keys, i))
			perSecond, retries, err := contend(path, keys, update)
			if err != nil {
				return measure.Table{}, err
			}
			row = append(row, fmt.Sprintf("%.0f", perSecond), strconv.FormatInt(retries, 10))
		}
		table.AddRow(row...)
	}
	return table, nil
}

// contend has all clients update random keys at the same time.
func contend(dir string, keys int, update updateFunc) (commitsPerSecond float64, retries int64, err error) {
	const commitsEach = 100
	const commits = clients * commitsEach
	db, err := engine.Open(dir, nil)
	if err != nil {
		return 0, 0, err
	}

	var attempts atomic.Int64
	var group errgroup.Group
	start := time.Now()
	for range clients {
		group.Go(func() error {
			for range commitsEach {
				key := []byte(strconv.Itoa(rand.IntN(keys)))
				if err := update(db, key, &attempts); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = group.Wait()

	commitsPerSecond = commits / time.Since(start).Seconds()
	retries = attempts.Load() - commits
	return commitsPerSecond, retries, errors.Join(err, db.Close())
}

// An updateFunc reads and writes a key in a transaction, until that commits.
type updateFunc func(db *engine.DB, key []byte, attempts *atomic.Int64) error

func updateOptimistically(db *engine.DB, key []byte, attempts *atomic.Int64) error {
	return db.UpdateOptimistic(context.Background(), func(txn *engine.OptimisticTxn) error {
		attempts.Add(1)
		_, err := txn.Get(key)
		if err != nil && !errors.Is(err, engine.ErrNotFound) {
			return err
		}
		return txn.Put(key, []byte("value"))
	})
}

func updateUnderLock(db *engine.DB, key []byte, attempts *atomic.Int64) error {
	return db.Update(context.Background(), func(txn *engine.LockingTxn) error {
		attempts.Add(1)
		_, err := txn.GetForUpdate(key)
		if err != nil && !errors.Is(err, engine.ErrNotFound) {
			return err
		}
		return txn.Put(key, []byte("value"))
	})
}
