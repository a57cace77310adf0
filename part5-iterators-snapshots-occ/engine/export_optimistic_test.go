package engine

import (
	"context"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// These methods show the tests what an optimistic transaction keeps to itself.

// BeginOptimisticAs calls beginOptimistic with a new owner. A retry's is of the kind Waiting.
func (db *DB) BeginOptimisticAs(ctx context.Context, kind lock.Kind) *OptimisticTxn {
	return db.beginOptimistic(ctx, db.locks.NewOwner(kind))
}

// LeaveRoomFor makes an empty buffer count as nearly full.
func (t *OptimisticTxn) LeaveRoomFor(bytes int) { t.buffer.size = MaxBatchSize - bytes }

func (t *OptimisticTxn) RetryWith() []lock.Claim  { return t.retryWith }
func (t *OptimisticTxn) ReadClaims() []lock.Claim { return t.reads.claims() }
func (t *OptimisticTxn) BufferedWrites() int      { return len(t.buffer.writes()) }
