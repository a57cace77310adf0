package garbage_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestAPutOfANewKeyIsNoGarbage(t *testing.T) {
	meta := count(newOlderTables(t).newCounter(), put(sampledKey, 9, smallValue))
	require.Zero(t, meta.Garbage, "the put is live, and hides nothing")
}

func TestAPutIsNoGarbageWhateverItsSize(t *testing.T) {
	for _, size := range []int{0, largeValue} {
		meta := count(newOlderTables(t).newCounter(), put(sampledKey, 9, size))
		require.Zero(t, meta.Garbage, "a put of %d bytes is live, and hides nothing", size)
	}
}

func TestATombstoneCountsItselfThoughTheTableBelowCannotBeRead(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(sampledKey, 1, smallValue))
	older.disk.FailNext(simdisk.Open, ".sst", simdisk.ErrIO)

	deletion := tombstone(sampledKey, 9)
	require.Equal(t, sizeOf(deletion), count(older.newCounter(), deletion).Garbage, "nothing is known of what the tombstone hides")
}

func TestAPutCountsTheVersionThatItHidesButNotItself(t *testing.T) {
	hidden := put(sampledKey, 1, smallValue)
	older := newOlderTables(t)
	older.add(1, hidden)

	meta := count(older.newCounter(), put(sampledKey, 9, 5*smallValue))
	require.Equal(t, sampleRate*sizeOf(hidden), meta.Garbage, "only the old version is garbage")
}

func TestATombstoneCountsItselfAndTheVersionThatItHides(t *testing.T) {
	deletion := tombstone(sampledKey, 9)
	older := newOlderTables(t)
	meta := count(older.newCounter(), deletion)
	require.Equal(t, sizeOf(deletion), meta.Garbage, "a tombstone is garbage even if it hides nothing")

	hidden := put(sampledKey, 1, smallValue)
	older.add(1, hidden)
	meta = count(older.newCounter(), deletion)
	require.Equal(t, sizeOf(deletion)+sampleRate*sizeOf(hidden), meta.Garbage, "both the tombstone and the old version are garbage")
}

func TestASmallPutOverALargeEntryCountsThatEntry(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 1, largeValue))

	meta := count(older.newCounter(), put(unsampledKey, 9, smallValue))
	require.InDelta(t, largeValue, meta.Garbage, blockOverhead, "a large entry must count even if its key is not sampled")
}

func TestEveryTombstoneCountsItselfOnce(t *testing.T) {
	first := tombstone(unsampledKey, 9)
	second := tombstone([]byte("zebra"), 8)

	meta := count(newOlderTables(t).newCounter(), first, second)
	require.Equal(t, sizeOf(first)+sizeOf(second), meta.Garbage, "a tombstone must count even if its key is not sampled")
}

// A table of format 1 may have large entries that its Version does not know of.
func TestATombstoneIsAlwaysLookedUpAndAPutOnlyIfItNeedsIt(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 1, largeValue))
	older.version.HasLargeEntries = false

	reads := older.readsDuring(func() { count(older.newCounter(), put(unsampledKey, 9, smallValue)) })
	require.Zero(t, reads, "PutNeedsLookup is false, so no table may be opened")

	meta := count(older.newCounter(), tombstone(unsampledKey, 9))
	require.InDelta(t, largeValue, meta.Garbage, blockOverhead, "the tombstone must find the large entry")
}

func TestRecordInReplacesTheGarbageAndNothingElse(t *testing.T) {
	deletion := tombstone(unsampledKey, 9)
	counter := newOlderTables(t).newCounter()
	counter.Add(deletion.Key, nil)

	for _, earlier := range []int64{-1, 0, 9000} {
		meta := table.Meta{Number: 7, Size: 500, LargeEntries: 2, Garbage: earlier}
		counter.RecordIn(&meta)
		require.Equal(t, sizeOf(deletion), meta.Garbage, "the earlier Garbage of %d must play no part", earlier)
		require.EqualValues(t, 7, meta.Number)
		require.EqualValues(t, 500, meta.Size)
		require.EqualValues(t, 2, meta.LargeEntries)

		newOlderTables(t).newCounter().RecordIn(&meta)
		require.Zero(t, meta.Garbage, "a total of 0 must be recorded too")
	}
}

func TestTheGarbageOfManyPutsIsAboutTheSizeOfWhatTheyHide(t *testing.T) {
	var oldEntries, newEntries []keys.Entry
	var hiddenBytes int64
	for i := range 20_000 {
		key := fmt.Appendf(nil, "key%05d", i)
		old := put(key, 1, smallValue)
		oldEntries = append(oldEntries, old)
		hiddenBytes += sizeOf(old)
		newEntries = append(newEntries, put(key, 2, 0))
	}
	older := newOlderTables(t)
	older.add(1, oldEntries...)

	meta := count(older.newCounter(), newEntries...)
	require.InEpsilon(t, hiddenBytes, meta.Garbage, 0.15, "the samples must add up to about the truth")
}
