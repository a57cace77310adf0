package anomalies

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/measure"
)

// Measure sets optimistic against locking as the same clients share fewer keys.
var Measure = measure.Plan{Counted: countContention, Timed: timeContention}

const clients = 8

var keyCounts = []int{1000, 30, 8, 1}

func countContention() (measure.Table, error) {
	t := measure.Table{Title: "50 rounds in which 8 clients each update a random key, all at once", Rows: []string{"keys|optimistic: retries|locking: retries|locking: waits"}}
	for _, keys := range keyCounts {
		random := rand.New(rand.NewPCG(5, 5))
		text := ""
		for range 50 {
			var reads, rest string
			for c := range clients {
				key := random.IntN(keys)
				reads += fmt.Sprintf("T%d: GET k%d FOR UPDATE\n", c, key)
				rest += fmt.Sprintf("T%d: PUT k%d = k%[2]d + 1\nT%[1]d: COMMIT\nT%[1]d: RETRY\n", c, key)
			}
			text += reads + rest
		}
		hopeful, err := demo.Anomaly{Script: text}.Run(Lab.Part, optimistic.trial())
		if err != nil {
			return t, err
		}
		queued, err := demo.Anomaly{Script: text}.Run(Lab.Part, waiting.trial())
		if err != nil {
			return t, err
		}
		waits := 0
		for _, e := range queued {
			if e.Resumed && e.Line.Is("GET") {
				waits++
			}
		}
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%d|%d|%d", keys, hopeful.Aborts(), queued.Aborts(), waits))
	}
	return t, nil
}

func timeContention(dir string) (measure.Table, error) {
	t := measure.Table{Title: "8 goroutines on this disk, with durable commits", Rows: []string{"keys|optimistic: commits a second|retries|locking: commits a second|retries"}}
	for _, keys := range keyCounts {
		row := fmt.Sprint(keys)
		for _, hopeful := range []bool{true, false} {
			cells, err := contend(filepath.Join(dir, fmt.Sprint(keys, hopeful)), keys, hopeful)
			row += cells
			if err != nil {
				return t, err
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t, nil
}

func contend(dir string, keys int, hopeful bool) (cells string, err error) {
	const each = 100
	db, err := engine.Open(dir, nil)
	if err != nil {
		return "", err
	}
	var attempts atomic.Int64
	update := func(key []byte, get func([]byte) ([]byte, error), put func(key, value []byte) error) error {
		attempts.Add(1)
		if _, err := get(key); err != nil && !errors.Is(err, engine.ErrNotFound) {
			return err
		}
		return put(key, []byte("value"))
	}
	var group errgroup.Group
	start := time.Now()
	for range clients {
		group.Go(func() (err error) {
			for i := 0; i < each && err == nil; i++ {
				if key := fmt.Append(nil, rand.IntN(keys)); hopeful {
					err = db.UpdateOptimistic(context.Background(), func(t *engine.OptimisticTxn) error { return update(key, t.Get, t.Put) })
				} else {
					err = db.Update(context.Background(), func(t *engine.LockingTxn) error { return update(key, t.GetForUpdate, t.Put) })
				}
			}
			return err
		})
	}
	err = group.Wait()
	return fmt.Sprintf("|%.0f|%d", clients*each/time.Since(start).Seconds(), attempts.Load()-clients*each), errors.Join(err, db.Close())
}
