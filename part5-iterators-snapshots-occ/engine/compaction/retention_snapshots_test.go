package compaction_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func retentionWithSnapshots(snapshots ...keys.Seq) compaction.Retention {
	return compaction.Retention{MayLieBelow: nothingLiesBelow, Snapshots: snapshots}
}

func TestTheRetentionKeepsTheNewestVersionOfEachStripe(t *testing.T) {
	kept := keptBy(retentionWithSnapshots(4, 8), put("a", 9), put("a", 8), put("a", 5), put("a", 4), put("a", 1))

	want := []keys.Internal{put("a", 9), put("a", 8), put("a", 4)}
	require.Equal(t, want, kept, "the newest version must stay, and so must the one that each snapshot reads")
}

func TestATombstoneStaysWhileThereIsAnOlderSnapshot(t *testing.T) {
	retention := retentionWithSnapshots(4, 8)

	kept := keptBy(retention, tombstone("b", 5), put("b", 2))
	want := []keys.Internal{tombstone("b", 5), put("b", 2)}
	require.Equal(t, want, kept, "the snapshot at 4 reads the put, and the tombstone must hide it from later reads")

	kept = keptBy(retention, tombstone("c", 5))
	require.Equal(t, []keys.Internal{tombstone("c", 5)}, kept, "a transaction that reads at 4 has to learn that the key has changed")
}

func TestATombstoneThatEverySnapshotSeesCanGo(t *testing.T) {
	kept := keptBy(retentionWithSnapshots(4, 8), put("d", 6), tombstone("d", 4), put("d", 2))
	require.Equal(t, []keys.Internal{put("d", 6)}, kept, "no read can tell this tombstone from no entry at all")
}

func TestEachKeyStartsItsStripesAfresh(t *testing.T) {
	kept := keptBy(retentionWithSnapshots(4), put("a", 9), put("a", 3), put("b", 2), put("b", 1), put("c", 7), put("c", 6))

	want := []keys.Internal{put("a", 9), put("a", 3), put("b", 2), put("c", 7)}
	require.Equal(t, want, kept, "with a snapshot at 4, a version hides only those of its own key in its own stripe")
}

func TestATombstoneThatEverySnapshotSeesStaysIfSomethingMayLieBelow(t *testing.T) {
	retention := retentionWithSnapshots(4)
	retention.MayLieBelow = func([]byte) bool { return true }

	kept := keptBy(retention, put("d", 6), tombstone("d", 3), put("d", 2))
	require.Equal(t, []keys.Internal{put("d", 6), tombstone("d", 3)}, kept, "the snapshot at 4 must not see what lies below")
}

func TestATombstoneThatANewerVersionInItsStripeHidesCanGo(t *testing.T) {
	kept := keptBy(retentionWithSnapshots(4), put("e", 7), tombstone("e", 6), put("e", 2))
	require.Equal(t, []keys.Internal{put("e", 7), put("e", 2)}, kept, "neither the present nor the snapshot at 4 reads the tombstone")
}

// randomSnapshots returns up to 300 sequence numbers from base to base+299, in ascending order.
func randomSnapshots(random *rand.Rand, base keys.Seq) []keys.Seq {
	percent := []int{0, 1, 10, 50, 100}[random.IntN(5)]
	var snapshots []keys.Seq
	for offset := range keys.Seq(300) {
		if random.IntN(100) < percent {
			snapshots = append(snapshots, base+offset)
		}
	}
	return snapshots
}

func TestTheRetentionFollowsItsFourRulesOnRandomVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 3))
	for round := range 60 {
		base := []keys.Seq{0, 1<<32 - 150}[round%2]
		snapshots := randomSnapshots(random, base)
		stripeOf := func(key keys.Internal) int {
			return len(slices.DeleteFunc(slices.Clone(snapshots), func(seq keys.Seq) bool { return seq >= key.Seq() }))
		}
		liesBelow := func(user []byte) bool { return len(user) == 2 }
		retention := compaction.Retention{MayLieBelow: liesBelow, Snapshots: slices.Clone(snapshots)}

		var previous keys.Internal
		buffer := make([]byte, 3) // A table's iterator builds each key in the same buffer.
		for _, user := range []string{"a", "ab", "abc", "ac", "b", "c"} {
			longestGap := []int{8, 100, 600}[random.IntN(3)]
			for offset := 300 - random.IntN(300); offset > 0; offset -= 1 + random.IntN(longestGap) {
				key := put(user, base+keys.Seq(offset))
				if random.IntN(2) == 0 {
					key = tombstone(user, key.Seq())
				}
				isHidden := string(previous.User) == user && stripeOf(previous) == stripeOf(key)
				isNeeded := !key.IsTombstone() || stripeOf(key) > 0 || liesBelow(key.User)
				want := isNeeded && !isHidden

				got := retention.Keep(keys.Internal{User: append(buffer[:0], user...), Trailer: key.Trailer})

				if got != want {
					t.Fatalf("Keep must be %t for %s@%d (tombstone: %t, something below: %t) after %s@%d, with snapshots at %v",
						want, user, key.Seq(), key.IsTombstone(), liesBelow(key.User), previous.User, previous.Seq(), snapshots)
				}
				previous = key
			}
		}
	}
}
