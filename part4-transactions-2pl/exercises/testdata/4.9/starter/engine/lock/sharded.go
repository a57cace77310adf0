package lock

// Sharded is a lock table for transactions that fail at once, split over several
// managers so that different keys seldom need the same mutex.
type Sharded struct {
	shards []*TransactionManager
	// Add what you need.
}

// ShardedOwner is one transaction. Only one goroutine at a time may act for it.
type ShardedOwner struct {
	// Add what you need.
}

// NewSharded returns an empty table of n shards.
func NewSharded(n int) *Sharded {
	panic("exercise 4.9: write NewSharded")
}

// NewOwner returns an owner with a new ID and no locks.
func (s *Sharded) NewOwner() *ShardedOwner {
	panic("exercise 4.9: write Sharded.NewOwner")
}

// Acquire gets o the claim, or else fails with ErrLockConflict and releases
// every lock that o had.
func (s *Sharded) Acquire(o *ShardedOwner, c Claim) error {
	panic("exercise 4.9: write Sharded.Acquire")
}

// ReleaseAllLocks releases o's locks. It touches only the shards that o has used.
func (s *Sharded) ReleaseAllLocks(o *ShardedOwner) {
	panic("exercise 4.9: write Sharded.ReleaseAllLocks")
}

// shardOf is the index of the shard that looks after a key.
func (s *Sharded) shardOf(key string) int {
	panic("exercise 4.9: write Sharded.shardOf")
}
