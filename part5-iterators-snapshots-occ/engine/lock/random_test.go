package lock

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func randomClaim(random *rand.Rand) Claim {
	letter := func(i int) string { return string(rune('a' + i)) }
	first := random.IntN(5)
	c := Claim{Key: letter(first)}
	if random.IntN(3) == 0 {
		c = span(letter(first), letter(first+1+random.IntN(3)))
	}
	c.Mode = Mode(random.IntN(2))
	return c
}

// A client is an owner, and the call of Acquire that it is in, if any.
type client struct {
	*Owner
	call *attempt
}

// isFree reports whether the client is not waiting.
func (c *client) isFree() bool {
	if c.call != nil && len(c.call.err) > 0 {
		c.call = nil
	}
	return c.call == nil
}

// Clients ask for random keys and ranges, and release them. No two may ever hold
// locks that conflict. And no deadlock or wake-up may be missed: if those who are
// free keep releasing, then in the end nobody is waiting.
func TestRandomRequestsNeverConflictAndNeverGetStuck(t *testing.T) {
	for seed := range uint64(400) {
		run(t, func(t *testing.T, b bench) {
			random := rand.New(rand.NewPCG(seed, 0))
			clients := make([]*client, 7)
			for i := range clients {
				clients[i] = &client{Owner: b.NewOwner(Waiting)}
			}
			for range 60 {
				c := clients[random.IntN(len(clients))]
				switch {
				case !c.isFree():
					continue
				case random.IntN(6) == 0:
					b.ReleaseAllLocks(c.Owner)
				default:
					call := b.start(c.Owner, randomClaim(random))
					c.call = &call
				}
				synctest.Wait()
				requireNoConflicts(t, b.Inspect().Held, seed)
			}

			for range clients {
				for _, c := range clients {
					if c.isFree() {
						b.ReleaseAllLocks(c.Owner)
						synctest.Wait()
					}
				}
			}
			require.Zero(t, b.Inspect(), "seed %d", seed)
			require.Empty(t, slices.Concat(b.writers, b.scanners), "seed %d", seed)
			require.Zero(t, b.arrivals.rangeCount, "seed %d", seed)
		})
	}
}

func requireNoConflicts(t *testing.T, held []Holding, seed uint64) {
	for _, a := range held {
		for _, b := range held {
			sameKey := a.Range == nil && a.Key == b.Key
			conflict := haveRangeConflict(a.Claim, b.Claim) || (sameKey && a.Mode.conflictsWith(b.Mode))
			if conflict && a.Holder != b.Holder {
				t.Fatalf("seed %d: %v holds %v, and %v holds %v", seed, a.Holder, a.Claim, b.Holder, b.Claim)
			}
		}
	}
}
