package lock

import (
	"context"
	"hash/maphash"
	"sync/atomic"
)

// Sharded is a lock table for no-wait transactions. It is split over several
// managers, so that different keys seldom need the same mutex.
type Sharded struct {
	shards []*TransactionManager
	seed   maphash.Seed
	lastID atomic.Uint64
}

// ShardedOwner is one transaction. Only one goroutine at a time may act for it.
type ShardedOwner struct {
	party Party

	// A manager's mutex guards the fields of its Owners, so two managers cannot share
	// one. The transaction has an Owner for each shard that it has used.
	inShard map[int]*Owner
}

// NewSharded returns an empty lock table with the given number of shards.
func NewSharded(shardCount int) *Sharded {
	s := &Sharded{seed: maphash.MakeSeed()}
	for range shardCount {
		s.shards = append(s.shards, NewTransactionManager(0, nil))
	}
	return s
}

// NewOwner returns an owner with a new ID and no locks. It has that ID in every shard.
func (s *Sharded) NewOwner() *ShardedOwner {
	id := s.lastID.Add(1)
	party := Party{ID: id, Kind: NoWait}
	return &ShardedOwner{party: party, inShard: map[int]*Owner{}}
}

// Acquire gets the claimed lock for an owner. If it cannot, it returns
// ErrLockConflict and releases every lock that the owner had.
func (s *Sharded) Acquire(owner *ShardedOwner, claim Claim) error {
	i := s.shardOf(claim.Key)
	if owner.inShard[i] == nil {
		owner.inShard[i] = &Owner{Party: owner.party}
	}
	err := s.shards[i].Acquire(context.Background(), owner.inShard[i], claim)
	if err != nil {
		// The shard has released only the locks that it looks after.
		s.ReleaseAllLocks(owner)
	}
	return err
}

// ReleaseAllLocks releases an owner's locks. It touches only the shards that the
// owner has used.
func (s *Sharded) ReleaseAllLocks(owner *ShardedOwner) {
	for i, shardOwner := range owner.inShard {
		s.shards[i].ReleaseAllLocks(shardOwner)
	}
}

// shardOf returns the index of the shard that looks after a key.
func (s *Sharded) shardOf(key string) int {
	hash := maphash.String(s.seed, key)
	return int(hash % uint64(len(s.shards)))
}
