package garbage_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/garbage"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
)

func counterWithSnapshots(older *olderTables, snapshots ...keys.Seq) *garbage.Counter {
	counter := older.newCounter()
	counter.Snapshots = snapshots
	return counter
}

func TestAnOldVersionIsKeptForTheSnapshotsThatReadIt(t *testing.T) {
	newest := put(unsampledKey, 9, 10)
	middle := put(unsampledKey, 5, 200)
	oldest := put(unsampledKey, 2, 3000)
	counter := counterWithSnapshots(newOlderTables(t), 1, 3, 5, 7, 9)

	meta := count(counter, newest, middle, oldest)
	require.Equal(t, sizeOf(middle)+sizeOf(oldest), meta.Garbage, "every version but the newest is garbage")

	// The snapshot at 1 reads no version, and the one at 9 reads the newest.
	want := map[table.SnapshotRange]int64{
		{First: 3, Last: 3}: sizeOf(oldest),
		{First: 5, Last: 7}: sizeOf(middle),
	}
	require.Equal(t, want, meta.KeptFor, "each old version must be kept for just the snapshots that read it")
}

func TestVersionsThatTheSameSnapshotsReadAreCountedTogether(t *testing.T) {
	oldA := put([]byte("a"), 2, 200)
	oldB := put([]byte("b"), 3, 3000)
	counter := counterWithSnapshots(newOlderTables(t), 4)

	meta := count(counter, put([]byte("a"), 8, 10), oldA, put([]byte("b"), 9, 10), oldB)
	want := map[table.SnapshotRange]int64{{First: 4, Last: 4}: sizeOf(oldA) + sizeOf(oldB)}
	require.Equal(t, want, meta.KeptFor, "the range must have the sum of the two sizes")
}

func TestAKeyWithSeveralVersionsHidesAnOlderTablesEntryOnlyOnce(t *testing.T) {
	hidden := put(sampledKey, 1, smallValue)
	older := newOlderTables(t)
	older.add(1, hidden)
	keptForSnapshot := put(sampledKey, 5, 10)

	meta := count(counterWithSnapshots(older, 6), put(sampledKey, 9, 10), keptForSnapshot)
	require.Equal(t, sampleRate*sizeOf(hidden)+sizeOf(keptForSnapshot), meta.Garbage, "the entry in L1 must count for only one of the versions")
}

func TestATombstoneThatHidesNothingIsKeptForTheOlderSnapshots(t *testing.T) {
	deletion := tombstone(unsampledKey, 6)

	meta := count(counterWithSnapshots(newOlderTables(t), 2, 4, 6, 8), deletion)
	want := map[table.SnapshotRange]int64{{First: 2, Last: 4}: sizeOf(deletion)}
	require.Equal(t, want, meta.KeptFor, "the tombstone is kept only for the snapshots from before the delete")
}

func TestATombstoneThatMayHideSomethingIsKeptForNoSnapshot(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 1, smallValue))

	meta := count(counterWithSnapshots(older, 4), tombstone(unsampledKey, 6))
	require.Empty(t, meta.KeptFor, "the tombstone would have been kept even with no snapshot")
}

func TestAnOldVersionWhoseSnapshotsAreGoneIsKeptForNoSnapshot(t *testing.T) {
	old := put(unsampledKey, 2, smallValue)

	meta := count(counterWithSnapshots(newOlderTables(t), 12), put(unsampledKey, 9, 10), old)
	require.Equal(t, sizeOf(old), meta.Garbage, "the old version is still garbage")
	require.Empty(t, meta.KeptFor, "no snapshot reads the old version, so a compaction can free it now")
}

func TestAnOldTombstoneIsCountedLikeAnyOldVersion(t *testing.T) {
	old := tombstone(unsampledKey, 5)

	meta := count(counterWithSnapshots(newOlderTables(t), 2, 6), put(unsampledKey, 9, 10), old)
	require.Equal(t, sizeOf(old), meta.Garbage, "the tombstone must count once")
	want := map[table.SnapshotRange]int64{{First: 6, Last: 6}: sizeOf(old)}
	require.Equal(t, want, meta.KeptFor, "the tombstone at 5, under a put at 9, is kept for the snapshot at 6")
}

func TestACounterKeepsItsOwnCopyOfThePreviousKey(t *testing.T) {
	counter := counterWithSnapshots(newOlderTables(t), 4)

	// A table's iterator builds each key in the same buffer as the one before.
	buffer := []byte("a")
	counter.Add(put(buffer, 9, 0).Key, nil)
	buffer[0] = 'b'
	meta := count(counter, put(buffer, 2, 10))

	require.Zero(t, meta.Garbage, "a@9 does not shadow b@2")
}

func TestTheCounterFollowsItsThreeCasesOnRandomVersions(t *testing.T) {
	// The older table has a sampled key, an unsampled one and a large value, and lacks the rest.
	users := [][]byte{[]byte("a"), []byte("ab"), sampledKey, unsampledKey, []byte("large"), []byte("z")}
	slices.SortFunc(users, bytes.Compare)
	hidden := []keys.Entry{put(sampledKey, 1, smallValue), put(unsampledKey, 1, smallValue), put([]byte("large"), 1, largeValue)}
	slices.SortFunc(hidden, func(a, b keys.Entry) int { return keys.Compare(a.Key, b.Key) })
	older := newOlderTables(t)
	older.add(1, hidden...)

	random := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		var snapshots []keys.Seq
		for _, seq := range random.Perm(12)[:random.IntN(7)] {
			snapshots = append(snapshots, keys.Seq(seq))
		}
		slices.Sort(snapshots)

		var total int64
		keptFor := map[table.SnapshotRange]int64{}
		keep := func(entry keys.Entry, from, to keys.Seq) {
			readers := slices.DeleteFunc(slices.Clone(snapshots), func(seq keys.Seq) bool { return seq < from || seq >= to })
			if len(readers) > 0 {
				keptFor[table.SnapshotRange{First: slices.Min(readers), Last: slices.Max(readers)}] += sizeOf(entry)
			}
		}

		var entries []keys.Entry
		var story []string
		for _, user := range users {
			estimate := older.hiddenBy(user)
			newer := keys.Seq(0)
			for n := 11 - random.IntN(12); n > 0; n -= 1 + random.IntN(6) {
				seq := keys.Seq(n)
				entry := put(user, seq, random.IntN(50))
				if random.IntN(2) == 0 {
					entry = tombstone(user, seq)
				}
				switch {
				case newer != 0:
					total += sizeOf(entry)
					keep(entry, seq, newer)
				case !entry.Key.IsTombstone():
					total += estimate.Bytes
				case estimate.MayExist:
					total += sizeOf(entry) + estimate.Bytes
				default:
					total += sizeOf(entry)
					keep(entry, 0, seq)
				}
				newer = seq
				entries = append(entries, entry)
				story = append(story, fmt.Sprintf("%s@%d (tombstone: %t)", user, seq, entry.Key.IsTombstone()))
			}
		}

		meta := count(counterWithSnapshots(older, slices.Clone(snapshots)...), entries...)

		require.Equal(t, total, meta.Garbage, "the Garbage of %v", story)
		require.True(t, maps.Equal(keptFor, meta.KeptFor), "with snapshots at %v, the KeptFor of %v must be %v, but is %v", snapshots, story, keptFor, meta.KeptFor)
	}
}
