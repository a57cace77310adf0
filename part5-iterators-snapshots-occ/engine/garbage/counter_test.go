package garbage_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func TestAPutOfANewKeyIsNoGarbage(t *testing.T) {
	meta := count(newOlderTables(t).newCounter(), put(sampledKey, 9, smallValue))
	require.Zero(t, meta.Garbage, "the put is live, and hides nothing")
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
