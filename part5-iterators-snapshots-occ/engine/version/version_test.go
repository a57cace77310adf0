package version

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

// meta is a table whose keys run from the first letter of span to the second.
func meta(number uint64, span string) *table.Meta {
	return &table.Meta{Number: number, Size: 100, Garbage: int64(number), LargeEntries: number % 2, Smallest: []byte(span[:1]), Largest: []byte(span[1:])}
}

func sample() *Version {
	return (&Version{}).Apply(Edit{LastSeq: 70, Log: 9, Added: [NumLevels]Level{
		0: {meta(5, "az"), meta(7, "cm"), meta(6, "xy")},
		2: {meta(1, "gp"), meta(2, "af")},
	}})
}

func covering(v *Version, key string) (numbers []uint64) {
	for _, t := range v.Covering([]byte(key)) {
		numbers = append(numbers, t.Number)
	}
	return numbers
}

func TestAReadTriesL0NewestFirstAndThenOneTableOfEachLevel(t *testing.T) {
	require.Equal(t, []uint64{7, 5, 2}, covering(sample(), "f"))
	require.Equal(t, []uint64{7, 5, 1}, covering(sample(), "g"))
	require.Equal(t, []uint64{7, 5}, covering(sample(), "ff"))
	require.Len(t, sample().Runs(), 4)
}

func TestAnEditLeavesTheOldVersionAlone(t *testing.T) {
	old := sample()
	next := old.Apply(Edit{Removed: []uint64{7, 2}, Added: [NumLevels]Level{1: {meta(8, "am")}}})
	require.Equal(t, []uint64{5, 8}, covering(next, "f"))
	require.EqualValues(t, 70, next.LastSeq)
	require.Empty(t, cmp.Diff(sample(), old))
}

func TestATableIsObsoleteOnlyWhenItsLastReaderHasLeft(t *testing.T) {
	s := NewSet()
	require.Empty(t, s.Install(sample()))
	first := s.Acquire()
	second := s.Acquire()
	require.Empty(t, s.Install(s.Current().Apply(Edit{Removed: []uint64{7}, Added: [NumLevels]Level{1: {meta(8, "cm")}}})))
	require.Equal(t, []uint64{8}, s.Install(s.Current().Apply(Edit{Removed: []uint64{8}})))
	require.Empty(t, s.Release(first))
	require.Equal(t, []uint64{7}, s.Release(second))
}

func TestTheManifestIsDurableAfterEachEditAndStaysShort(t *testing.T) {
	disk := simdisk.New()
	v := sample()
	m, err := CreateManifest(disk, "MANIFEST", v)
	require.NoError(t, err)
	for number := uint64(10); number < 200; number++ {
		edit := Edit{Removed: []uint64{number - 1}, Added: [NumLevels]Level{3: {meta(number, "ab")}}, Log: number}
		v = v.Apply(edit)
		require.NoError(t, m.Record(edit, v))
		got, err := ReadManifest(disk.AfterCrash(simdisk.Loss{}), "MANIFEST", 0)
		require.NoError(t, err)
		require.Empty(t, cmp.Diff(v, got.Latest))
		require.Less(t, m.SyncedSize(), int64(1500))
	}
}

func TestAManifestWithoutItsFirstRecordIsCorruptAndNotEmpty(t *testing.T) {
	disk := simdisk.New()
	_, err := CreateManifest(disk, "MANIFEST", sample())
	require.NoError(t, err)
	require.NoError(t, disk.Edit("MANIFEST", func(data []byte) []byte { return data[:len(data)-1] }))
	_, err = ReadManifest(disk, "MANIFEST", 0)
	require.ErrorIs(t, err, corrupt.Err)
}
