package anomalies

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/simdisk"
)

// Measure shows what a sync costs, and that readers pay for it too.
var Measure = measure.Plan{Counted: countSyncs, Timed: timeSyncs}

const puts = 1000

// putAll makes the Puts durable in groups of the given size.
func putAll(db *engine.DB, group int) (err error) {
	for i := 1; i <= puts && err == nil; i++ {
		err = db.Put(fmt.Appendf(nil, "key-%04d", i), []byte("value"))
		if err == nil && i%group == 0 {
			err = db.Sync()
		}
	}
	return err
}

func countSyncs() (measure.Table, error) {
	t := measure.Table{Title: "1,000 Puts on the simulated disk", Rows: []string{"synced every|writes|syncs|Puts that a power cut can take"}}
	for _, group := range []int{1, 10, 1000} {
		disk := simdisk.New()
		count := map[simdisk.Kind]int{}
		unsynced := 0
		most := 0
		db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: group > 1})
		if err != nil {
			return t, err
		}
		disk.SetHook(func(op simdisk.Op) error {
			count[op.Kind]++
			if op.Kind == simdisk.Sync {
				most = max(most, unsynced-1)
				unsynced = 0 // the last is not yet acknowledged as durable
			} else {
				unsynced++
			}
			return nil
		})
		err = putAll(db, group)
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%d|%d|%d", group, count[simdisk.Write], count[simdisk.Sync], most))
		if err := errors.Join(err, db.Close()); err != nil {
			return t, err
		}
	}
	return t, nil
}

func timeSyncs(dir string) (measure.Table, error) {
	t := measure.Table{Title: "The same on this disk, with one reader alongside", Rows: []string{"synced every|each Put|each Get"}}
	for _, group := range []int{1, 10, 1000} {
		db, err := engine.Open(filepath.Join(dir, fmt.Sprint(group)), &engine.Options{NoSync: group > 1})
		if err != nil {
			return t, err
		}
		var done atomic.Bool
		var reader errgroup.Group
		gets := time.Duration(0)
		start := time.Now()
		reader.Go(func() error {
			for ; !done.Load(); gets++ {
				if _, err := db.Get([]byte("absent")); !errors.Is(err, engine.ErrNotFound) {
					return err
				}
			}
			return nil
		})
		err = putAll(db, group)
		took := time.Since(start)
		done.Store(true)
		if err := errors.Join(err, reader.Wait(), db.Close()); err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%v|%v", group, (took/puts).Round(100), (took/max(gets, 1)).Round(10)))
	}
	return t, nil
}
