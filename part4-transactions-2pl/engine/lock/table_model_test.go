package lock_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// A tableModel is the simplest lock table: a list of all the locks that are held.
type tableModel []lock.Holding

// inTheWay returns the IDs of the others whose locks conflict with a claim.
func (m tableModel) inTheWay(party lock.Party, claim lock.Claim) []uint64 {
	var ids []uint64
	for _, h := range m {
		bothShared := h.Mode == lock.Shared && claim.Mode == lock.Shared
		if h.Key == claim.Key && h.Holder != party && !bothShared {
			ids = append(ids, h.Holder.ID)
		}
	}
	return ids
}

// find returns the index of a party's lock on a key, or -1.
func (m tableModel) find(party lock.Party, key string) int {
	return slices.IndexFunc(m, func(h lock.Holding) bool { return h.Holder == party && h.Key == key })
}

// grant gives a party a lock, unless somebody is in the way.
func (m *tableModel) grant(party lock.Party, claim lock.Claim) bool {
	if len(m.inTheWay(party, claim)) > 0 {
		return false
	}
	i := m.find(party, claim.Key)
	if i < 0 {
		*m = append(*m, lock.Holding{Claim: claim, Holder: party})
	} else if claim.Mode == lock.Exclusive {
		(*m)[i].Mode = lock.Exclusive
	}
	return true
}

func (m *tableModel) release(party lock.Party) {
	*m = slices.DeleteFunc(*m, func(h lock.Holding) bool { return h.Holder == party })
}

func (m tableModel) keyCount() int {
	keys := map[string]bool{}
	for _, h := range m {
		keys[h.Key] = true
	}
	return len(keys)
}

// A history lists the steps of a random test so far, for its failures to print.
type history []string

func (h *history) add(format string, owner *lock.Owner, claim lock.Claim) {
	*h = append(*h, fmt.Sprintf(format, owner.Party, claim.Key+" "+claim.Mode.String()))
}

func (h history) String() string { return "after these steps:\n" + strings.Join(h, "\n") }

func randomClaimOn(random *rand.Rand, keys []string) lock.Claim {
	key := keys[random.IntN(len(keys))]
	if random.IntN(5) < 3 {
		return shared(key)
	}
	return exclusive(key)
}

// requireSameItems is require.ElementsMatch, but quick enough to call thousands of times.
func requireSameItems[T comparable](t *testing.T, want, got []T, what string, steps history) {
	surplus := map[T]int{}
	for _, item := range got {
		surplus[item]++
	}
	for _, item := range want {
		surplus[item]--
	}
	for _, count := range surplus {
		if count != 0 {
			t.Helper()
			require.ElementsMatch(t, want, got, "%s, %v", what, steps)
		}
	}
}

// requireTable compares the lock table, and each owner's list of keys, with a model.
func (m testManager) requireTable(model tableModel, owners []*lock.Owner, steps history) {
	requireSameItems(m.t, model, m.Inspect().Held, "the locks that are held", steps)
	require.Equal(m.t, model.keyCount(), m.LockTableSize(), "the entries in the lock table, %v", steps)
	for _, owner := range owners {
		var keys []string
		for _, h := range model {
			if h.Holder == owner.Party {
				keys = append(keys, h.Key)
			}
		}
		requireSameItems(m.t, keys, owner.RegisteredKeys(), "the keys that an owner lists", steps)
	}
}

func TestRandomClaimsAndReleasesFollowTheLockRules(t *testing.T) {
	keys := []string{"a", "b", "c", "d"}
	waittest.Bubble(t, func(t *testing.T) {
		for seed := range 40 {
			random := rand.New(rand.NewPCG(uint64(seed), 4))
			m := newTestManager(t)
			var owners []*lock.Owner
			for range 2 + seed/4 {
				owners = append(owners, m.NewOwner(lock.NoWait))
			}
			var model tableModel
			var steps history
			var leastPeak, mostPeak int // A release of no keys need not raise peakTableSize.
			release := func(owner *lock.Owner) {
				mostPeak = max(mostPeak, model.keyCount())
				if slices.ContainsFunc(model, func(h lock.Holding) bool { return h.Holder == owner.Party }) {
					leastPeak = max(leastPeak, model.keyCount())
				}
				model.release(owner.Party)
			}

			for range 50 {
				owner := owners[random.IntN(len(owners))]
				claim := randomClaimOn(random, keys[:1+seed%4])
				inTheWay := model.inTheWay(owner.Party, claim)
				steps.add("%v wants %s", owner, claim)
				requireSameItems(t, inTheWay, m.ConflictingHolders(owner, claim), "conflictingHolders", steps)
				granted := model.grant(owner.Party, claim)

				if random.IntN(2) == 0 {
					steps = append(steps, "  and calls tryAcquire")
					require.Equal(t, granted, m.TryAcquire(owner, claim), "the result of tryAcquire, %v", steps)
				} else {
					steps = append(steps, "  and calls Acquire")
					err := m.Acquire(t.Context(), owner, claim)
					require.Equal(t, granted, err == nil, "whether Acquire succeeds, %v", steps)
					if !granted {
						conflict := conflictIn(t, err, lock.ErrLockConflict)
						require.Equal(t, claim, conflict.Claim, "the claim in the error, %v", steps)
						require.Contains(t, inTheWay, conflict.Holder.ID, "the holder in the error, %v", steps)
						release(owner)
					}
				}
				if random.IntN(4) == 0 {
					steps = append(steps, "  and releases its locks")
					m.ReleaseAllLocks(owner)
					release(owner)
				}

				m.requireTable(model, owners, steps)
				peak := m.PeakTableSize()
				require.True(t, leastPeak <= peak && peak <= mostPeak, "peakTableSize is %d and should be %d, %v", peak, mostPeak, steps)
			}
		}
	})
}
