package anomalies

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/lab/measure"
)

// Measure shows how often a reader and a writer get in each other's way, and
// how many commits share a sync.
var Measure = measure.Plan{Counted: countBlocking, Timed: timeGroupCommit}

func countBlocking() (measure.Table, error) {
	t := measure.Table{Title: "Every interleaving of a report that reads N keys with a transfer between two of them", Rows: []string{"N|interleavings|in which one waits|in which one is aborted"}}
	for _, n := range []int{2, 4, 8} {
		text := fmt.Sprintf("W: PUT k%d 1\nW: PUT k1 1\nW: COMMIT\n", n)
		for k := 1; k <= n; k++ {
			text += fmt.Sprintf("R: GET k%d\n", k)
		}
		s, err := isolation.Read("report", strings.NewReader(text+"R: COMMIT"))
		if err != nil {
			return t, err
		}
		program := isolation.Split(s)
		e, err := Lab.Explore(isolation.Protocol{Open: waiting.open}, program, program.All(), nil)
		if err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%d|%d|%d", n, e.Runs, e.Blocked, e.Aborted))
	}
	return t, nil
}

func timeGroupCommit(dir string) (measure.Table, error) {
	const commits = 1024
	t := measure.Table{Title: "Durable commits on this disk", Rows: []string{"writers|commits for each sync|commits a second"}}
	for _, writers := range []int{1, 4, 16, 64} {
		db, err := engine.Open(filepath.Join(dir, fmt.Sprint(writers)), nil)
		if err != nil {
			return t, err
		}
		var group errgroup.Group
		start := time.Now()
		for w := range writers {
			group.Go(func() (err error) {
				for i := 0; i < commits/writers && err == nil; i++ {
					err = db.Put(fmt.Append(nil, w, "-", i), []byte("value"))
				}
				return err
			})
		}
		err = group.Wait()
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%.1f|%.0f", writers, commits/float64(db.Stats().CommitSyncs), commits/time.Since(start).Seconds()))
		if err := errors.Join(err, db.Close()); err != nil {
			return t, err
		}
	}
	return t, nil
}
