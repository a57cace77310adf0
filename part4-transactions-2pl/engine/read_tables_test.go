package engine_test

import (
	"bytes"
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

// Each value names the place in which it ends up:
//
//	memtable             a
//	immutable memtable   a b
//	newer table in L0    a b c
//	older table in L0    a b c d
//	L1                   a b c d e
func TestTheNewestVersionWinsWhereverItIs(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"a", "b", "c", "d", "e"} {
		db.put(key, "L1")
	}
	db.flush()
	db.compact()
	for _, key := range []string{"a", "b", "c", "d"} {
		db.put(key, "older L0")
	}
	db.flush()
	for _, key := range []string{"a", "b", "c"} {
		db.put(key, "newer L0")
	}
	db.flush()
	db.put("a", "immutable memtable")
	db.put("b", "immutable memtable")
	db.rotate()
	db.put("a", "memtable")

	requireNewest := func(promise string) {
		t.Helper()
		requireValue(t, db, "a", "memtable", promise)
		requireValue(t, db, "b", "immutable memtable", promise)
		requireValue(t, db, "c", "newer L0", promise)
		requireValue(t, db, "d", "older L0", promise)
		requireValue(t, db, "e", "L1", promise)
	}
	requireNewest("Get must look in the newest place first")
	db.crashAndRecover(simdisk.Loss{})
	requireNewest("recovery must keep the versions in order")
}

func TestADamagedTableIsAnErrorAndNotAnOlderValue(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("name", "Zoe")
	db.flush()
	db.put("name", "Alice")
	db.flush()

	newerTable := db.files(".sst")[1]
	db.editFile(newerTable, func(data []byte) []byte {
		return bytes.Replace(data, []byte("Alice"), []byte("Aljce"), 1)
	})

	value, err := db.Get([]byte("name"))
	require.ErrorIs(t, err, engine.ErrCorrupt, "Get must report the damage, but returned %q", value)
	require.ErrorContains(t, err, newerTable, "the error must name the damaged file")
}

func TestManyTablesNeedFewOpenFiles(t *testing.T) {
	const tables = 500
	db := newTestDB(t, engine.Options{ManualWork: true, MaxOpenTables: 50})
	// The hook plays an operating system that allows 64 open files.
	db.disk.SetHook(func(simdisk.Op) error {
		if db.disk.OpenFiles() > 64 {
			return errors.New("too many open files")
		}
		return nil
	})
	for i := range tables {
		db.put(numberedKey(i), strconv.Itoa(i))
		db.flush()
	}
	require.Equal(t, tables, db.tableCount(), "each flush must make one table")

	// The first round reads and merges the many tables, and the second the result.
	for range 2 {
		for i := range tables {
			requireValue(t, db, numberedKey(i), strconv.Itoa(i))
		}
		db.compact()
	}
}
