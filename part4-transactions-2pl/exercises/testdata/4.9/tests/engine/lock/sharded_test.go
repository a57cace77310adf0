package lock

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/waittest"
)

func readClaim(number int) Claim {
	return Claim{Key: fmt.Sprint("key", number), Mode: Shared}
}

func writeClaim(number int) Claim {
	return Claim{Key: fmt.Sprint("key", number), Mode: Exclusive}
}

func TestShardsKeepTheLockRules(t *testing.T) {
	s := NewSharded(8)
	for i := range 50 {
		first := s.NewOwner()
		second := s.NewOwner()
		third := s.NewOwner()
		read := readClaim(i)
		write := writeClaim(i)

		require.NoError(t, s.Acquire(first, read), "a free key must be granted")
		require.NoError(t, s.Acquire(second, read), "two readers must share a key")
		require.ErrorIs(t, s.Acquire(second, write), ErrLockConflict, "another reader must prevent an upgrade")

		// The conflict has released the second owner's lock.
		require.NoError(t, s.Acquire(first, write), "the only reader must be able to upgrade")
		require.ErrorIs(t, s.Acquire(third, read), ErrLockConflict, "a writer must keep readers out")
	}
}

func TestAConflictReleasesEveryShard(t *testing.T) {
	s := NewSharded(8)
	winner := s.NewOwner()
	loser := s.NewOwner()
	require.NoError(t, s.Acquire(winner, writeClaim(0)))
	for i := 1; i < 300; i++ {
		require.NoError(t, s.Acquire(loser, writeClaim(i)))
	}
	require.Len(t, s.shards, 8, "NewSharded must make as many shards as it is asked for")
	for _, shard := range s.shards {
		require.NotEmpty(t, shard.Inspect().Held, "the keys must spread over all shards")
	}

	require.ErrorIs(t, s.Acquire(loser, writeClaim(0)), ErrLockConflict, "two writers must conflict")
	s.ReleaseAllLocks(winner)

	for _, shard := range s.shards {
		require.Empty(t, shard.Inspect().Held, "a conflict must release the loser's locks in every shard")
	}
}

func TestATransactionHasOneIDInAllShards(t *testing.T) {
	s := NewSharded(8)

	// The early transactions use few shards, so no shard sees all of them.
	sizes := []int{1, 2, 3, 100}
	for n, size := range sizes {
		owner := s.NewOwner()
		for i := 1000 * n; i < 1000*n+size; i++ {
			require.NoError(t, s.Acquire(owner, writeClaim(i)))
		}
	}

	keysOf := map[Party]int{}
	for _, shard := range s.shards {
		for _, held := range shard.Inspect().Held {
			keysOf[held.Holder]++
		}
	}
	counts := slices.Sorted(maps.Values(keysOf))
	require.Equal(t, sizes, counts, "the number of keys that each ID holds, for four transactions")
}

func TestABusyShardHoldsUpOnlyItsOwnKeys(t *testing.T) {
	s := NewSharded(8)
	stuck := writeClaim(0)
	busyShard := s.shardOf(stuck.Key)
	s.shards[busyShard].mu.Lock()
	defer s.shards[busyShard].mu.Unlock()

	finished := waittest.Meanwhile(func() { _ = s.Acquire(s.NewOwner(), stuck) })
	require.False(t, finished, "a key must be locked in the shard that shardOf names")

	var errs []error
	finished = waittest.Meanwhile(func() {
		owner := s.NewOwner()
		for i := range 100 {
			claim := writeClaim(i)
			if s.shardOf(claim.Key) != busyShard {
				errs = append(errs, s.Acquire(owner, claim))
			}
		}
		s.ReleaseAllLocks(owner)
	})
	require.True(t, finished, "a transaction that uses only the other shards must not wait for the busy one")
	require.NoError(t, errors.Join(errs...), "a free key in another shard must be granted")
}

func BenchmarkShards(b *testing.B) {
	for _, shardCount := range []int{1, 64} {
		b.Run(fmt.Sprint(shardCount), func(b *testing.B) {
			lockInParallel(b, NewSharded(shardCount))
		})
	}
}

// lockInParallel has each goroutine lock and release a key of its own. They never
// conflict, so all that they wait for is a mutex.
func lockInParallel(b *testing.B, s *Sharded) {
	var goroutines atomic.Int64
	b.RunParallel(func(pb *testing.PB) {
		number := goroutines.Add(1)
		claim := writeClaim(int(number))
		owner := s.NewOwner()
		for pb.Next() {
			if err := s.Acquire(owner, claim); err != nil {
				b.Error(err)
			}
			s.ReleaseAllLocks(owner)
		}
	})
}
