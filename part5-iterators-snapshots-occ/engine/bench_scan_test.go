package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// One operation scans a whole database, which is in tables.
func BenchmarkScanAll(b *testing.B) {
	const keyCount = 100_000
	db := openBenchDB(b, engine.Options{NoSync: true})
	putAll(b, db, ascending(keyCount))
	require.NoError(b, db.Compact())

	for b.Loop() {
		count, err := countKeys(db, unbounded, unbounded)
		require.NoError(b, err)
		require.Equal(b, keyCount, count)
	}
}

// A scan of two keys, of which the first has ten thousand versions in the memtable.
func BenchmarkScanHotKey(b *testing.B) {
	db := openBenchDB(b, engine.Options{NoSync: true, ManualWork: true})
	for range 10_000 {
		require.NoError(b, db.Put([]byte("hot"), benchValue))
	}
	require.NoError(b, db.Put([]byte("next"), benchValue))

	for b.Loop() {
		count, err := countKeys(db, unbounded, unbounded)
		if err != nil || count != 2 {
			b.Fatalf("the scan must find 2 keys, but found %d, with the error %v", count, err)
		}
	}
}

// Each transaction scans a hundred keys that are in tables, and writes one other key.
func BenchmarkValidate(b *testing.B) {
	const keyCount = 20_000
	db := openBenchDB(b, engine.Options{NoSync: true})
	putAll(b, db, ascending(keyCount))
	require.NoError(b, db.Compact())

	for i := 0; b.Loop(); i += 100 {
		first := i % keyCount
		txn := db.BeginOptimistic()
		_, err := countKeys(txn, numberedKey(first), numberedKey(first+100))
		require.NoError(b, err)
		require.NoError(b, txn.Put([]byte("total"), nil))
		require.NoError(b, txn.Commit())
	}
}
