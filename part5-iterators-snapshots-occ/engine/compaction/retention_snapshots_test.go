package compaction_test

import (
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
