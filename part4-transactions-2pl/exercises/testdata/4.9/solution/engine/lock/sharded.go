package lock

import (
	"context"
	"hash/maphash"
	"sync/atomic"
)

// Sharded is a lock table for transactions that fail at once, split over several
// managers so that different keys seldom need the same mutex.
type Sharded struct {
	shards []*TransactionManager
	seed   maphash.Seed
	lastID atomic.Uint64
}

// ShardedOwner is one transaction. Only one goroutine at a time may act for it.
type ShardedOwner struct {
	party  Party
	owners map[int]*Owner // by shard
}

// NewSharded returns an empty table of n shards.
func NewSharded(n int) *Sharded {
	s := &Sharded{seed: maphash.MakeSeed()}
	for range n {
		s.shards = append(s.shards, NewTransactionManager(0, nil))
	}
	return s
}

// NewOwner returns an owner with a new ID and no locks.
func (s *Sharded) NewOwner() *ShardedOwner {
	return &ShardedOwner{Party{s.lastID.Add(1), NoWait}, map[int]*Owner{}}
}

// Acquire gets o the claim, or else fails with ErrLockConflict and releases
// every lock that o had.
func (s *Sharded) Acquire(o *ShardedOwner, c Claim) error {
	i := s.shardOf(c.Key)
	if o.owners[i] == nil {
		o.owners[i] = &Owner{Party: o.party}
	}
	err := s.shards[i].Acquire(context.Background(), o.owners[i], c)
	if err != nil {
		s.ReleaseAllLocks(o)
	}
	return err
}

// ReleaseAllLocks releases o's locks. It touches only the shards that o has used.
func (s *Sharded) ReleaseAllLocks(o *ShardedOwner) {
	for i, owner := range o.owners {
		s.shards[i].ReleaseAllLocks(owner)
	}
}

// shardOf is the index of the shard that looks after a key.
func (s *Sharded) shardOf(key string) int {
	return int(maphash.String(s.seed, key) % uint64(len(s.shards)))
}
