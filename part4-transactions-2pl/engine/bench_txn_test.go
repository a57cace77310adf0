package engine_test

import (
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
)

// runOnGoroutines runs an operation b.N times in all, shared among some goroutines.
func runOnGoroutines(b *testing.B, goroutines int, operation func(number int) error) {
	b.Helper()
	var started atomic.Int64
	var group errgroup.Group
	b.ResetTimer()
	for range goroutines {
		group.Go(func() error {
			for {
				number := int(started.Add(1))
				if number > b.N {
					return nil
				}
				if err := operation(number); err != nil {
					return err
				}
			}
		})
	}
	require.NoError(b, group.Wait())
}

// One writer makes synced writes, so each has a sync of its own.
func BenchmarkSyncedPut(b *testing.B) {
	db := openBenchDB(b, engine.Options{})
	runOnGoroutines(b, 1, func(number int) error {
		return db.Put([]byte(numberedKey(number)), benchValue)
	})
}

// Eight writers make synced writes. At best, all eight share each sync.
func BenchmarkGroupCommit(b *testing.B) {
	db := openBenchDB(b, engine.Options{})
	runOnGoroutines(b, 8, func(number int) error {
		return db.Put([]byte(numberedKey(number)), benchValue)
	})
	stats := db.Stats()
	b.ReportMetric(float64(stats.Commits)/float64(stats.CommitSyncs), "commits/sync")
}

// Each transaction reads and writes two of ten keys, in any order, so deadlocks are common.
func BenchmarkUpdateHotKeys(b *testing.B) {
	const keyCount = 10
	db := openBenchDB(b, engine.Options{NoSync: true})
	putAll(b, db, ascending(keyCount))

	runOnGoroutines(b, 8, func(number int) error {
		random := rand.New(rand.NewPCG(uint64(number), 0))
		picked := random.Perm(keyCount)[:2]
		return db.Update(b.Context(), func(txn *engine.LockingTxn) error {
			firstErr := rewrite(txn, numberedKey(picked[0]))
			secondErr := rewrite(txn, numberedKey(picked[1]))
			return errors.Join(firstErr, secondErr)
		})
	})
}

// rewrite reads a key and writes it back.
func rewrite(txn *engine.LockingTxn, key string) error {
	value, err := txn.Get([]byte(key))
	if err != nil {
		return err
	}
	return txn.Put([]byte(key), value)
}

// Ten thousand writers queue for the lock on one key.
func BenchmarkLongQueue(b *testing.B) {
	db := openBenchDB(b, engine.Options{NoSync: true})
	runOnGoroutines(b, 10_000, func(int) error {
		return db.Put([]byte("hot"), benchValue)
	})
}

// One operation is a transaction that writes many keys, and commits.
func BenchmarkLargeTransaction(b *testing.B) {
	numbers := shuffled(200_000)
	for b.Loop() {
		db := openBenchDB(b, engine.Options{NoSync: true, ManualWork: true})
		txn := db.Begin()
		for _, number := range numbers {
			if err := txn.Put([]byte(numberedKey(number)), nil); err != nil {
				b.Fatal(err)
			}
		}
		require.NoError(b, txn.Commit())
	}
}
