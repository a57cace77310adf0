package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// openTxn is a transaction of either kind.
type openTxn interface {
	txn
	NewIterator(lower, upper []byte) *engine.DBIter
	Rollback()
}

// An access touches key number i in a transaction.
type access func(t openTxn, i int) error

func readAccess(t openTxn, i int) error {
	_, err := t.Get(keyOf(new([keySize]byte), i))
	if errors.Is(err, engine.ErrNotFound) {
		return nil
	}
	return err
}

func writeAccess(t openTxn, i int) error { return t.Put(keyOf(new([keySize]byte), i), nil) }

func scanAccess(t openTxn, i int) error {
	var lower, upper [keySize]byte
	it := t.NewIterator(keyOf(&lower, 2*i), keyOf(&upper, 2*i+1))
	it.First()
	return it.Close()
}

// memoryTable shows what an open transaction keeps for each key or range.
func memoryTable(dir string) (table string, err error) {
	db, err := engine.Open(dir, terraceOptions(false))
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	kinds := []struct {
		name  string
		begin func() openTxn
	}{
		{"Locking", func() openTxn { return db.Begin() }},
		{"Optimistic", func() openTxn { return db.BeginOptimistic() }},
	}
	var b strings.Builder
	b.WriteString("| Bytes that an open transaction keeps | For each key read | For each key written, besides its value | For each range scanned |\n|---|--:|--:|--:|\n")
	for _, kind := range kinds {
		fmt.Fprintf(&b, "| %s |", kind.name)
		for _, touch := range []access{readAccess, writeAccess, scanAccess} {
			bytes, err := bytesForEach(kind.begin(), touch)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&b, " %d |", bytes)
		}
		b.WriteString("\n")
	}
	return b.String(), nil
}

func bytesForEach(t openTxn, touch access) (int64, error) {
	const count = 1_000_000
	defer t.Rollback()
	before := heapInUse()
	for i := range count {
		if err := touch(t, i); err != nil {
			return 0, err
		}
	}
	return (heapInUse() - before) / count, nil
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
