package lock

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func exclusive(i int) Claim { return Claim{Key: fmt.Sprint("key", i), Mode: Exclusive} }

func TestShardsKeepTheLockRules(t *testing.T) {
	s := NewSharded(8)
	for i := range 50 {
		first := s.NewOwner()
		second := s.NewOwner()
		read := Claim{Key: exclusive(i).Key}
		require.NoError(t, s.Acquire(first, read))
		require.NoError(t, s.Acquire(second, read))
		require.ErrorIs(t, s.Acquire(second, exclusive(i)), ErrLockConflict)
		require.NoError(t, s.Acquire(first, exclusive(i)), "a sole reader upgrades")
		require.ErrorIs(t, s.Acquire(s.NewOwner(), read), ErrLockConflict)
	}
}

func TestAConflictReleasesEveryShard(t *testing.T) {
	s := NewSharded(8)
	winner := s.NewOwner()
	loser := s.NewOwner()
	require.NoError(t, s.Acquire(winner, exclusive(0)))
	for i := 1; i < 300; i++ {
		require.NoError(t, s.Acquire(loser, exclusive(i)))
	}
	require.Len(t, s.shards, 8)
	for _, shard := range s.shards {
		require.NotEmpty(t, shard.Inspect().Held, "keys should spread over all shards")
	}
	require.ErrorIs(t, s.Acquire(loser, exclusive(0)), ErrLockConflict)
	s.ReleaseAllLocks(winner)
	for _, shard := range s.shards {
		require.Empty(t, shard.Inspect().Held)
	}
}

// If this hangs, something takes the mutex of a shard that it has no need of.
func TestABusyShardHoldsUpOnlyItsOwnKeys(t *testing.T) {
	s := NewSharded(8)
	s.shards[0].mu.Lock()
	defer s.shards[0].mu.Unlock()
	o := s.NewOwner()
	for i := range 100 {
		if s.shardOf(exclusive(i).Key) != 0 {
			require.NoError(t, s.Acquire(o, exclusive(i)))
		}
	}
	s.ReleaseAllLocks(o)
}

func BenchmarkShards(b *testing.B) {
	for _, shards := range []int{1, 64} {
		b.Run(fmt.Sprint(shards), func(b *testing.B) {
			s := NewSharded(shards)
			var goroutines atomic.Int64
			b.RunParallel(func(pb *testing.PB) {
				o := s.NewOwner()
				claim := exclusive(int(goroutines.Add(1)))
				for pb.Next() {
					if err := s.Acquire(o, claim); err != nil {
						b.Error(err)
					}
					s.ReleaseAllLocks(o)
				}
			})
		})
	}
}
