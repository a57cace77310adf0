package table_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestEstimatedSizesAddUpToAboutTheTruth(t *testing.T) {
	const count = 20_000
	value := make([]byte, 84) // With its key and its overhead, an entry takes 100 bytes.
	var entries []keys.Entry
	for i := range count {
		entries = append(entries, put(numberedKey(2*i), value))
	}
	reader, _ := openTable(t, entries)

	var presentBytes, absentBytes int64
	for i := range count {
		present := reader.Estimate(numberedKey(2 * i))
		require.True(t, present.MayExist, "key %d is there, so it must not be ruled out", 2*i)
		presentBytes += present.Bytes

		absent := reader.Estimate(numberedKey(2*i + 1))
		absentBytes += absent.Bytes
	}
	require.InEpsilon(t, count*100, presentBytes, 0.15, "the estimates for all the keys must add up to about their size")
	require.Zero(t, absentBytes, "keys that are absent must count as nothing")
}

func TestTheEstimateOfShortEntriesAllowsForTheirOverhead(t *testing.T) {
	var entries []keys.Entry
	var estimate int64
	for i := range uint16(20_000) {
		key := binary.BigEndian.AppendUint16(nil, i)
		entries = append(entries, put(key, nil))
		estimate += table.EntrySize(key, nil)
	}

	meta := writeTable(t, simdisk.New(), 1, entries)
	require.Greater(t, estimate, meta.Size/2, "garbage is compared with the sizes of files, so even short entries must count for most of theirs")
}

// Long keys that differ only at their ends make long blocks, which hold no large entry.
func TestALongBlockOfLongKeysIsNotTakenForALargeEntry(t *testing.T) {
	prefix := make([]byte, 2000)
	var entries []keys.Entry
	for i := range 500 {
		key := slices.Concat(prefix, numberedKey(i))
		entries = append(entries, put(key, prefix))
	}
	reader, _ := openTable(t, entries)

	for i, entry := range entries {
		if !table.IsSampled(entry.Key.User) {
			require.Zero(t, reader.Estimate(entry.Key.User).Bytes, "key %d is not sampled, so it must count as nothing", i)
		}
	}
}
