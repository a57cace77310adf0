package anomalies

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// Measure shows that memory and recovery grow with the writes, not with the data.
var Measure = measure.Plan{Counted: countReplay, Timed: timeReplay}

// overwrite writes the same 100 keys over and over.
func overwrite(fsys vfs.FS, dir string, writes int) error {
	db, err := engine.Open(dir, &engine.Options{FS: fsys, NoSync: true})
	if err != nil {
		return err
	}
	for i := 0; i < writes && err == nil; i++ {
		err = db.Put(fmt.Appendf(nil, "key-%02d", i%100), []byte("value"))
	}
	return errors.Join(err, db.Close())
}

func countReplay() (measure.Table, error) {
	t := measure.Table{Title: "The same 100 keys, written over and over", Rows: []string{"writes|log to replay|nodes in memory"}}
	for _, writes := range []int{100, 10_000, 100_000} {
		disk := simdisk.New()
		size := 0
		nodes := 0
		if err := overwrite(disk, "db", writes); err != nil {
			return t, err
		}
		db, err := engine.Open("db", &engine.Options{FS: disk})
		if err != nil {
			return t, err
		}
		_, towers, err := db.InspectMemtable()
		if err != nil {
			return t, err
		}
		for range towers {
			nodes++
		}
		_, err = db.InspectLog(func(r engine.LogRecord) { size += len(r.Header) + len(r.Payload) })
		if err := errors.Join(err, db.Close()); err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%s|%d", writes, shell.Bytes(int64(size)), nodes))
	}
	return t, nil
}

func timeReplay(dir string) (measure.Table, error) {
	t := measure.Table{Title: "Reopening on this disk", Rows: []string{"writes|Open takes|heap"}}
	for _, writes := range []int{10_000, 100_000, 1_000_000} {
		path := filepath.Join(dir, fmt.Sprint(writes))
		if err := overwrite(vfs.OS{}, path, writes); err != nil {
			return t, err
		}
		start := time.Now()
		db, err := engine.Open(path, nil)
		if err != nil {
			return t, err
		}
		took := time.Since(start)
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		t.Rows = append(t.Rows, fmt.Sprintf("%d|%v|%s", writes, took.Round(time.Millisecond), shell.Bytes(int64(memory.HeapAlloc))))
		if err := db.Close(); err != nil {
			return t, err
		}
	}
	return t, nil
}
