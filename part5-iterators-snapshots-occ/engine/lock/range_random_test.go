package lock_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// Clients ask for random keys and ranges, and release them. No two may ever hold
// locks that conflict. And no deadlock or wake-up may be missed: if those who are
// not waiting keep releasing their locks, then in the end nobody is waiting.
func TestRandomRequestsNeverConflictAndNeverGetStuck(t *testing.T) {
	for seed := range uint64(400) {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			var clients []*client
			for range 7 {
				clients = append(clients, &client{owner: m.NewOwner(lock.Waiting)})
			}

			random := rand.New(rand.NewPCG(seed, 0))
			for range 60 {
				chosen := clients[random.IntN(len(clients))]
				chosen.takeRandomStep(m, random)
				requireNoConflicts(t, m.Inspect().Held, seed)
			}

			// Each round must end at least one wait, so one round for each client is enough.
			for range clients {
				for _, c := range clients {
					if !c.isWaiting() {
						m.ReleaseAllLocks(c.owner)
					}
				}
			}
			require.Zero(t, m.Inspect(), "with seed %d, nobody must be left holding or waiting", seed)
			require.Zero(t, m.RangeRecordCount(), "with seed %d, the manager must forget all who have gone", seed)
		})
	}
}

// A client is an owner, and its latest call of Acquire.
type client struct {
	owner    *lock.Owner
	lastCall *call
}

func (c *client) isWaiting() bool {
	synctest.Wait()
	return c.lastCall != nil && errors.Is(c.lastCall.result(), errStillWaiting)
}

// takeRandomStep asks for one more lock, or now and then releases them all.
func (c *client) takeRandomStep(m testManager, random *rand.Rand) {
	if c.isWaiting() {
		return
	}
	if random.IntN(6) == 0 {
		m.ReleaseAllLocks(c.owner)
	} else {
		c.lastCall = m.start(m.t.Context(), c.owner, randomClaim(random))
	}
	synctest.Wait()
}

// randomClaim picks from only a few keys, so that conflicts are common.
func randomClaim(random *rand.Rand) lock.Claim {
	letters := []string{"a", "b", "c", "d", "e", "f", "g", "h"}
	first := random.IntN(5)
	claim := shared(letters[first])
	if random.IntN(3) == 0 {
		end := first + 1 + random.IntN(3)
		claim = sharedRange(letters[first], letters[end])
	}
	if random.IntN(2) == 1 {
		claim.Mode = lock.Exclusive
	}
	return claim
}

func requireNoConflicts(t *testing.T, held []lock.Holding, seed uint64) {
	t.Helper()
	for _, a := range held {
		for _, b := range held {
			if a.Holder != b.Holder && keepsOut(a.Claim, b.Claim) {
				t.Fatalf("with seed %d, locks conflict: %v holds %v (%v), and %v holds %v (%v)",
					seed, a.Holder, a.Claim, a.Mode, b.Holder, b.Claim, b.Mode)
			}
		}
	}
}

// keepsOut reports whether the first lock is exclusive, and must keep out the
// second. It states the rules afresh, so that a fault in the manager's rules shows.
func keepsOut(first, second lock.Claim) bool {
	switch {
	case first.Mode == lock.Shared:
		return false
	case first.Range == nil && second.Range == nil:
		return first.Key == second.Key
	case first.Range == nil:
		return second.Range.Contains(first.Key)
	case second.Range == nil:
		return second.Mode == lock.Exclusive && first.Range.Contains(second.Key)
	default:
		return first.Range.Overlaps(*second.Range)
	}
}
