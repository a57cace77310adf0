package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

func TestABatchAppliesInOrderAndReplaysBesidePuts(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "before the batch")
	db.put("b", "before the batch")

	// The test reuses its slices, so the batch has to keep copies.
	key := []byte("c")
	value := []byte("first")
	var batch engine.Batch
	batch.Put(key, value)
	key[0] = 'd'
	batch.Put(key, value)
	clear(value)
	batch.Put(key, []byte("second"))
	batch.Delete([]byte("a"))
	db.write(&batch)

	var empty engine.Batch
	db.write(&empty)
	db.put("b", "after the batch")
	require.EqualValues(t, 4, db.Stats().Commits, "three puts and a batch make four WAL records, and an empty batch none")

	db.crashAndRecover(simdisk.Loss{})
	requireAbsent(t, db, "a", "the batch must replay after an earlier put")
	requireValue(t, db, "b", "after the batch")
	requireValue(t, db, "c", "first", "a batch must copy its keys and values")
	requireValue(t, db, "d", "second", "the later of two writes in a batch must win")
}

func TestOneBadWriteRefusesTheWholeBatch(t *testing.T) {
	db := newTestDB(t, manualWork)
	var batch engine.Batch
	batch.Put([]byte("a"), []byte("1"))
	batch.Delete(nil)
	batch.Put([]byte("b"), []byte("1"))

	err := db.Write(&batch, engine.WriteOptions{})

	require.ErrorIs(t, err, engine.ErrEmptyKey, "Write must say what is wrong with the batch")
	requireAbsent(t, db, "a", "the write before the bad one must not apply")
	requireAbsent(t, db, "b", "the write after the bad one must not apply")
}

func TestNoSyncAppliesToOneWrite(t *testing.T) {
	db := newTestDB(t, manualWork)
	var batch engine.Batch
	batch.Put([]byte("a"), []byte("1"))

	require.NoError(t, db.Write(&batch, engine.WriteOptions{NoSync: true}))
	requireValue(t, db, "a", "1", "a write with NoSync must be readable at once")

	db.crashAndRecover(simdisk.Loss{})
	requireAbsent(t, db, "a", "a write with NoSync must not have synced the WAL")
}

// Each batch writes its round's number to "first", and later to "last". A reader
// who finds a round in "first" must find at least that round in "last".
func TestAReaderNeverSeesHalfABatch(t *testing.T) {
	const rounds = 200
	db := newTestDB(t, tinySizes)
	db.put("first", "0000")
	db.put("last", "0000")

	var batchWriter errgroup.Group
	batchWriter.Go(func() error {
		for round := 1; round <= rounds; round++ {
			value := fmt.Appendf(nil, "%04d", round)
			var batch engine.Batch
			batch.Put([]byte("first"), value)
			// These writes give the reader time to come in between.
			for range 30 {
				batch.Put([]byte("middle"), value)
			}
			batch.Put([]byte("last"), value)
			if err := db.Write(&batch, engine.WriteOptions{}); err != nil {
				return err
			}
		}
		return nil
	})

	finalRound := fmt.Sprintf("%04d", rounds)
	for {
		first := get(t, db, "first")
		last := get(t, db, "last")
		require.GreaterOrEqual(t, last, first, "a batch must become visible all at once")
		if first == finalRound {
			break
		}
	}
	require.NoError(t, batchWriter.Wait())
}

func TestPlainWritesNeverFailEachOther(t *testing.T) {
	const keys = 4
	opts := tinySizes
	opts.LockTimeout = time.Microsecond // Almost any wait is longer than this.
	db := newTestDB(t, opts)

	var writers errgroup.Group
	for client := range 8 {
		writers.Go(func() error {
			for i := range 100 {
				// The writers meet on the same few keys, in either order.
				oneKey := numberedKey((client + i) % keys)
				otherKey := numberedKey(client * i % keys)
				var batch engine.Batch
				batch.Put([]byte(oneKey), nil)
				batch.Put([]byte(otherKey), nil)
				if err := db.Write(&batch, engine.WriteOptions{}); err != nil {
					return err
				}
			}
			return nil
		})
	}

	require.NoError(t, writers.Wait(), "a batch must neither time out on another batch nor deadlock with it")
	db.requireNoLocks()
}
