package table_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/bloom"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

// firstKeyThat returns the first of the keys prefix0, prefix1 and so on that passes a test.
func firstKeyThat(t *testing.T, prefix string, passes func(key []byte) bool) []byte {
	t.Helper()
	for i := range 1_000_000 {
		key := fmt.Append(nil, prefix, i)
		if passes(key) {
			return key
		}
	}
	t.Fatalf("none of a million keys that start with %q suits this test", prefix)
	return nil
}

func isNotSampled(key []byte) bool {
	return !table.IsSampled(key)
}

// falsePositiveOf returns an absent key that a table's filter does not rule out.
func falsePositiveOf(t *testing.T, reader *table.Reader, prefix string, isSampled bool) []byte {
	t.Helper()
	return firstKeyThat(t, prefix, func(key []byte) bool {
		return table.IsSampled(key) == isSampled && !get(t, reader, key, keys.Latest).RuledOut
	})
}

func TestAKeyIsSampledIfItsHashIsAMultipleOf32(t *testing.T) {
	for i := range 500 {
		key := numberedKey(i)
		require.Equal(t, bloom.Hash(key)%32 == 0, table.IsSampled(key), "IsSampled(%q)", key)
	}
	require.True(t, table.IsSampled([]byte("key3")), "this key is sampled in every engine")
	require.False(t, table.IsSampled([]byte("apple")), "this key is sampled in no engine")
}

func TestAnEntryCountsAsItsKeyItsValueAndEightBytes(t *testing.T) {
	require.EqualValues(t, 18, table.EntrySize([]byte("apple"), []byte("green")), `EntrySize("apple", "green")`)
	require.EqualValues(t, 9, table.EntrySize([]byte("a"), nil), `EntrySize("a", nil)`)
}

func TestOnlyTheEstimateOfASampledKeyReadsABlock(t *testing.T) {
	entries := evenEntries(500)
	reader, file := openTable(t, entries)

	for _, entry := range entries {
		key := entry.Key.User
		want := table.Estimate{MayExist: true}
		wantReads := 0
		if table.IsSampled(key) {
			want.Bytes = 32 * table.EntrySize(key, entry.Value)
			wantReads = 1
		}
		file.resetCounts()
		require.Equal(t, want, reader.Estimate(key), "Estimate(%q), a key with the value %q", key, entry.Value)
		require.Equal(t, wantReads, file.reads, "the reads for Estimate(%q)", key)
	}
}

func TestTheEstimateOfAKeyThatTheFilterRulesOutReadsNothing(t *testing.T) {
	reader, file := openTable(t, evenEntries(500))

	for i := range 500 {
		key := numberedKey(2*i + 1)
		if get(t, reader, key, keys.Latest).RuledOut {
			file.resetCounts()
			require.Equal(t, table.Estimate{MayExist: false}, reader.Estimate(key), "Estimate(%q)", key)
			require.Zero(t, file.reads, "the reads for Estimate(%q)", key)
		}
	}
}

func TestTheEstimateIsOfTheNewestVersionEvenIfThatIsATombstone(t *testing.T) {
	key := firstKeyThat(t, "key", table.IsSampled)
	tombstone := keys.Entry{Key: keys.New(key, 1<<40, record.Delete)}
	reader, _ := openTable(t, []keys.Entry{tombstone, put(key, make([]byte, 100_000))})

	want := table.Estimate{Bytes: 32 * table.EntrySize(key, nil), MayExist: true}
	require.Equal(t, want, reader.Estimate(key), "Estimate(%q), a tombstone over a large value", key)
}

func TestTheIndexGivesTheEstimateOfALargeEntry(t *testing.T) {
	const size = 100_000
	for _, key := range [][]byte{firstKeyThat(t, "key", table.IsSampled), firstKeyThat(t, "key", isNotSampled)} {
		reader, file := openTable(t, []keys.Entry{put([]byte("a"), make([]byte, 3000)), put(key, make([]byte, size))})

		want := table.Estimate{Bytes: reader.LengthOfBlock(1), MayExist: true}
		require.Equal(t, want, reader.Estimate(key), "the large entry of %s must count once, with its block's length", key)

		reader.ForgetLargeMarks()
		require.Equal(t, want, reader.Estimate(key), "the large entry of %s must count the same if the index does not mark it", key)
		require.Zero(t, file.reads, "the large entry of %s must not be read", key)
	}
}

// Only the mark in the index tells this entry from an ordinary one with a long key.
func TestALargeEntryWithALongKeyCountsToo(t *testing.T) {
	key := firstKeyThat(t, strings.Repeat("k", 1000), isNotSampled)
	reader, _ := openTable(t, []keys.Entry{put(key, make([]byte, 17_000))})

	require.InDelta(t, 18_000, reader.Estimate(key).Bytes, 100, "the estimate of a key of 1,000 bytes with a value of 17,000")
}

func TestTheIndexOrTheBlockMayShowThatTheFilterWasWrong(t *testing.T) {
	entries := append(evenEntries(50), put([]byte("m"), make([]byte, 20_000)), put([]byte("p"), make([]byte, 20_000)))
	reader, file := openTable(t, entries)
	for _, c := range []struct {
		prefix    string
		isSampled bool
		place     string
		mayExist  bool
		reads     int
	}{
		{prefix: "z", place: "comes after the last block"},
		{prefix: "z", isSampled: true, place: "comes after the last block"},
		{prefix: "n", place: "leads to a block with only the large entry of p"},
		{prefix: "n", isSampled: true, place: "leads to a block with only the large entry of p"},
		{prefix: "a", place: "leads to an ordinary block", mayExist: true},
		{prefix: "a", isSampled: true, place: "leads to an ordinary block", reads: 1},
	} {
		key := falsePositiveOf(t, reader, c.prefix, c.isSampled)
		input := fmt.Sprintf("the absent key %s (sampled: %v), which %s", key, c.isSampled, c.place)
		file.resetCounts()
		require.Equal(t, table.Estimate{MayExist: c.mayExist}, reader.Estimate(key), "the estimate of %s", input)
		require.Equal(t, c.reads, file.reads, "the reads for %s", input)
	}
}

func TestOnlyTheNewestOfManyVersionsIsEstimated(t *testing.T) {
	key := firstKeyThat(t, "key", table.IsSampled)
	for _, newestSize := range []int{0, 16<<10 - 1, 16 << 10} {
		entries := []keys.Entry{{Key: keys.New(key, keys.Latest-1, record.Put), Value: make([]byte, newestSize)}}
		for seq := keys.Seq(200); seq > 0; seq-- {
			entries = append(entries, keys.Entry{Key: keys.New(key, seq, record.Put), Value: make([]byte, 100)})
		}
		reader, _ := openTable(t, entries)

		// A value that is nearly large still makes a block so long that it passes for an unmarked one.
		want := table.Estimate{Bytes: reader.LengthOfBlock(0), MayExist: true}
		if newestSize == 0 {
			want.Bytes = 32 * table.EntrySize(key, nil)
		}
		require.Equal(t, want, reader.Estimate(key), "Estimate(%q), with a value of %d bytes over 200 older versions", key, newestSize)
	}
}

func TestABlockThatCannotBeReadRulesNothingOut(t *testing.T) {
	key := firstKeyThat(t, "key", table.IsSampled)
	reader, file := openTable(t, []keys.Entry{put(key, []byte("value"))})
	file.data[0] ^= 1

	require.Equal(t, table.Estimate{MayExist: true}, reader.Estimate(key), "Estimate(%q), with its block damaged", key)
}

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
