package lock

// Sharded is a lock table for no-wait transactions. It is split over several
// managers, so that different keys seldom need the same mutex.
type Sharded struct {
	shards []*TransactionManager
	// Add what you need.
}

// ShardedOwner is one transaction. Only one goroutine at a time may act for it.
type ShardedOwner struct {
	// Add what you need.
}

// NewSharded returns an empty lock table with the given number of shards.
func NewSharded(shardCount int) *Sharded {
	panic("exercise 4.9: write NewSharded")
}

// NewOwner returns an owner with a new ID and no locks. It has that ID in every shard.
func (s *Sharded) NewOwner() *ShardedOwner {
	panic("exercise 4.9: write Sharded.NewOwner")
}

// Acquire gets the claimed lock for an owner. If it cannot, it returns
// ErrLockConflict and releases every lock that the owner had.
func (s *Sharded) Acquire(owner *ShardedOwner, claim Claim) error {
	panic("exercise 4.9: write Sharded.Acquire")
}

// ReleaseAllLocks releases an owner's locks. It touches only the shards that the
// owner has used.
func (s *Sharded) ReleaseAllLocks(owner *ShardedOwner) {
	panic("exercise 4.9: write Sharded.ReleaseAllLocks")
}

// shardOf returns the index of the shard that looks after a key.
func (s *Sharded) shardOf(key string) int {
	panic("exercise 4.9: write Sharded.shardOf")
}
