package garbage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/garbage"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestAKeyThatNoOlderTableHasHidesNothing(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put([]byte("a"), 1, smallValue), put([]byte("z"), 2, smallValue))

	want := table.Estimate{Bytes: 0, MayExist: false}
	require.Equal(t, want, older.hiddenBy(sampledKey), "the key lies within the table's range, but is not in it")
	require.Equal(t, want, older.hiddenBy([]byte("zz")), "the key lies outside the table's range")
}

func TestASampledKeyCountsForThoseThatAreNotSampled(t *testing.T) {
	sampled := put(sampledKey, 1, smallValue)
	older := newOlderTables(t)
	older.add(1, sampled)
	older.add(2, put(unsampledKey, 2, smallValue))

	want := table.Estimate{Bytes: sampleRate * sizeOf(sampled), MayExist: true}
	require.Equal(t, want, older.hiddenBy(sampledKey), "a sampled key must count %d times", sampleRate)

	want = table.Estimate{Bytes: 0, MayExist: true}
	require.Equal(t, want, older.hiddenBy(unsampledKey), "any other key must count as nothing, but must not be ruled out")
}

func TestALargeEntryCountsOnceWhetherItIsSampledOrNot(t *testing.T) {
	for _, key := range [][]byte{sampledKey, unsampledKey} {
		older := newOlderTables(t)
		older.add(1, put(key, 1, largeValue))
		require.InDelta(t, largeValue, older.hiddenBy(key).Bytes, blockOverhead, "the large entry of %s must count with its real size", key)
	}
}

func TestOnlyTheNewestOlderVersionCounts(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 2, largeValue))
	older.add(2, put(unsampledKey, 1, 2*largeValue))

	hidden := older.hiddenBy(unsampledKey)
	require.InDelta(t, largeValue, hidden.Bytes, blockOverhead, "the version in L2 is hidden already, and must not count again")
}

func TestALargeEntryUnderASmallVersionDoesNotCountAgain(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 2, smallValue))
	older.add(2, put(unsampledKey, 1, largeValue))

	want := table.Estimate{Bytes: 0, MayExist: true}
	require.Equal(t, want, older.hiddenBy(unsampledKey), "the table in L1 has counted the large entry already")
}

func TestATableThatCannotBeReadRulesNothingOut(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(sampledKey, 1, smallValue))
	older.disk.FailNext(simdisk.Open, ".sst", simdisk.ErrIO)

	want := table.Estimate{Bytes: 0, MayExist: true}
	require.Equal(t, want, older.hiddenBy(sampledKey), "a failed read must not pass for an absent key")
}

func TestOfTwoTablesInL0TheNewerCounts(t *testing.T) {
	older := newOlderTables(t)
	older.add(0, put(unsampledKey, 1, 2*largeValue))
	older.add(0, put(unsampledKey, 2, largeValue))

	require.InDelta(t, largeValue, older.hiddenBy(unsampledKey).Bytes, blockOverhead, "the older table's version is hidden already")
}

func TestATableThatRulesAKeyOutSaysNothingOfTheOthers(t *testing.T) {
	for _, levelWithKey := range []int{1, 2, 3} {
		older := newOlderTables(t)
		for level := 1; level <= 3; level++ {
			if level == levelWithKey {
				older.add(level, put(unsampledKey, 1, smallValue))
			} else {
				older.add(level, put([]byte("a"), 1, smallValue), put([]byte("z"), 2, smallValue))
			}
		}
		require.True(t, older.hiddenBy(unsampledKey).MayExist, "of L1, L2 and L3, the key is in L%d", levelWithKey)
	}
}

func TestAFalsePositiveDoesNotHideTheLargeEntryBelowIt(t *testing.T) {
	older := newOlderTables(t)
	key := older.addWithFalsePositive(1)
	older.add(3, put(key, 1, largeValue))
	require.InDelta(t, largeValue, older.hiddenBy(key).Bytes, blockOverhead, "L1 does not have %s, whatever its filter says", key)

	older.add(2, put(key, 2, smallValue))
	require.Equal(t, table.Estimate{MayExist: true}, older.hiddenBy(key), "L1 does not have %s, but L2 does", key)
}

func TestATombstoneHidesALargeEntryAsAnyVersionDoes(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, tombstone(unsampledKey, 1<<40))
	older.add(2, put(unsampledKey, 1, largeValue))

	require.Equal(t, table.Estimate{MayExist: true}, older.hiddenBy(unsampledKey), "the tombstone has counted the large entry already")
}

func TestNoBlockIsSearchedUnlessATableGivesASize(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 2, smallValue))
	older.add(2, put(unsampledKey, 1, smallValue))
	older.loadFiltersAndIndexes()

	reads := older.readsDuring(func() { older.hiddenBy(unsampledKey) })
	require.Zero(t, reads, "the filters must be enough for a key that is not sampled")
}

func TestASearchThatFailsDoesNotFindTheKey(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 2, smallValue))
	older.add(2, put(unsampledKey, 1, largeValue))
	older.loadFiltersAndIndexes()
	older.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	hidden := older.hiddenBy(unsampledKey)
	require.True(t, hidden.MayExist, "the index of L2 has the key")
	require.InDelta(t, largeValue, hidden.Bytes, blockOverhead, "nothing has shown that the large entry is hidden already")
}

func TestAPutNeedsALookupOnlyIfItCouldCountAnyBytes(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put([]byte("a"), 1, smallValue))
	require.True(t, garbage.PutNeedsLookup(sampledKey, older.version), "a sampled key must always be looked up")
	require.False(t, garbage.PutNeedsLookup(unsampledKey, older.version), "with no large entries, any other key counts as nothing")

	older.add(2, put([]byte("z"), 2, largeValue))
	require.True(t, garbage.PutNeedsLookup(unsampledKey, older.version), "any key might hide the large entry")
}
