package main

import (
	"errors"
	"runtime"
	"strconv"
)

// txnMemoryTable shows what an open transaction keeps for each key or range.
func txnMemoryTable(dir string) (table string, err error) {
	db, err := openTerraceDB(dir, unsynced)
	if err != nil {
		return "", err
	}
	defer func() {
		err = errors.Join(err, db.Close())
	}()

	table = markdownHeader(
		"Bytes that an open transaction keeps",
		"For each key read",
		"For each key written, besides its value",
		"For each range scanned",
	)
	for _, kind := range []txnKind{locking, optimistic} {
		row := []string{kind.title()}
		for _, touch := range []access{readEntry, writeEmptyValue, scanEntry} {
			size, err := bytesPerAccess(begin(db, kind), touch)
			if err != nil {
				return "", err
			}
			row = append(row, strconv.FormatInt(size, 10))
		}
		table += markdownRow(row...)
	}
	return table, nil
}

// bytesPerAccess returns by how much the heap grows with each access. It ends the transaction.
func bytesPerAccess(tx terraceTxn, touch access) (int64, error) {
	const count = 1_000_000
	defer tx.Rollback()

	before := liveHeapBytes()
	for i := range count {
		if err := touch(tx, i); err != nil {
			return 0, err
		}
	}
	growth := liveHeapBytes() - before
	return growth / count, nil
}

func liveHeapBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
