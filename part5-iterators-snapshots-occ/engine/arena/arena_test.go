package arena_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/arena"
)

func TestEveryCopyKeepsItsBytes(t *testing.T) {
	var a arena.Arena
	var want, copies [][]byte
	// These sizes fill many chunks, and the last ones are larger than a chunk.
	for size := 1; size < 5000; size += 7 {
		original := bytes.Repeat([]byte{byte(size)}, size)
		want = append(want, bytes.Clone(original))
		copies = append(copies, a.Clone(original))
		clear(original)
	}
	for i := range want {
		require.Equal(t, want[i], copies[i], "a copy of %d bytes must share no memory with its original, or with another copy", len(want[i]))
	}
}

func TestAppendingToACopyLeavesTheNextOneAlone(t *testing.T) {
	var a arena.Arena
	first := a.Clone([]byte("one"))
	second := a.Clone([]byte("two"))

	_ = append(first, '!')
	require.Equal(t, "two", string(second), "an append to one copy must not spill into the next")
}

func TestAnEmptyCopyIsNotNil(t *testing.T) {
	var a arena.Arena
	clone := a.Clone(nil)
	require.NotNil(t, clone, "an empty value must not look like a missing one")
	require.Empty(t, clone, "a copy of nothing must be empty")
}

func TestManySmallCopiesTakeFewAllocations(t *testing.T) {
	data := make([]byte, 16)
	copies := make([][]byte, 1000)
	allocations := testing.AllocsPerRun(10, func() {
		var a arena.Arena
		for i := range copies {
			copies[i] = a.Clone(data)
		}
	})
	require.Less(t, allocations, 20.0, "a thousand small copies must share a few chunks")
}

func TestALargeCopyDoesNotUseUpTheChunk(t *testing.T) {
	small := make([]byte, 16)
	large := make([]byte, 4096)
	var copies [3][]byte
	allocations := testing.AllocsPerRun(10, func() {
		var a arena.Arena
		copies[0] = a.Clone(small)
		copies[1] = a.Clone(large)
		copies[2] = a.Clone(small)
	})
	require.Equal(t, 2.0, allocations, "the small copies must share one chunk, and the large one must have its own memory")
}

func TestAChunkIsNeverLargerThanFourKiB(t *testing.T) {
	data := make([]byte, 512)
	copies := make([][]byte, 800)
	allocations := testing.AllocsPerRun(1, func() {
		var a arena.Arena
		for i := range copies {
			copies[i] = a.Clone(data)
		}
	})
	require.GreaterOrEqual(t, allocations, 100.0, "800 copies of 512 bytes fill at least 100 chunks")
	require.Less(t, allocations, 110.0, "copies of 512 bytes must still share their chunks")
}
