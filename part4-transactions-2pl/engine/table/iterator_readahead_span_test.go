package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
)

// blocksOfLengths returns an index whose first block is at start. A negative length is a large entry's.
func blocksOfLengths(start int64, lengths ...int64) []indexEntry {
	var index []indexEntry
	for _, length := range lengths {
		end := start + max(length, -length)
		index = append(index, indexEntry{large: length < 0, span: span{start: start, end: end}})
		start = end
	}
	return index
}

func TestOneReadTakesTheWantedBlockAndThoseAfterItThatFit(t *testing.T) {
	examples := []struct {
		lengths []int64
		want    int64
	}{
		{[]int64{100}, 100},
		{[]int64{40_000, 4096}, 40_000},
		{[]int64{30_000, 2768, 4}, 32_768},
		{[]int64{30_000, 2769, 4}, 30_000},
		{[]int64{5000, 5000, -20_000, 1000}, 10_000},
		{[]int64{-20_000, 1000, 1000}, 22_000},
		{[]int64{-16_384, -16_384}, 16_384},
		{[]int64{1000, 20_000, 1000}, 22_000},
		{slices.Repeat([]int64{100}, 400), 32_700},
	}
	for _, example := range examples {
		for _, start := range []int64{0, 1<<32 + 5} {
			blocks := blocksOfLengths(start, example.lengths...)
			want := span{start: start, end: start + example.want}
			require.Equal(t, want, spanToRead(blocks), "the read for blocks of %v bytes from offset %d on, where a minus marks a large entry", example.lengths, start)
			require.True(t, blocks[0].span == blocksOfLengths(start, example.lengths[0])[0].span, "spanToRead must not change the index")
		}
	}
}

// A bufferSpy is a file that notes the reads that are made, and how many buffers they use.
type bufferSpy struct {
	data    []byte
	reads   []span
	buffers map[*byte]bool
}

func (f *bufferSpy) ReadAt(buffer []byte, offset int64) (int, error) {
	f.reads = append(f.reads, span{start: offset, end: offset + int64(len(buffer))})
	f.buffers[&buffer[0]] = true
	count := copy(buffer, f.data[min(offset, int64(len(f.data))):])
	if offset+int64(count) >= int64(len(f.data)) {
		return count, io.EOF // An io.ReaderAt may say this even if the buffer is full.
	}
	return count, nil
}

// readerOfBlocks returns a Reader whose blocks have the given lengths. Block i is full of the byte i.
func readerOfBlocks(lengths ...int64) (*Reader, *bufferSpy) {
	file := &bufferSpy{buffers: map[*byte]bool{}}
	r := &Reader{file: file, path: "000001.sst", cache: noCache{}, index: blocksOfLengths(0, lengths...)}
	for i, entry := range r.index {
		data := bytes.Repeat([]byte{byte(i)}, int(entry.length())-checksumSize)
		file.data = append(file.data, binary.LittleEndian.AppendUint32(data, checksum(data))...)
	}
	return r, file
}

func TestAReadaheadReadsOnlyWhatItLacksAndChecksEachBlockThatItGives(t *testing.T) {
	r, file := readerOfBlocks(50_000, 100, 5000, -20_000, 4000, 9000, 16_000, 16_000, 40_000, 4, 3000)
	const damaged = 5
	file.data[r.index[damaged].start+10] ^= 4

	random := rand.New(rand.NewPCG(1, 2))
	var a readahead
	var buffered span
	var asked []int
	for i := 0; len(asked) < 200; i = random.IntN(len(r.index)) {
		asked = append(asked, i)
		wanted := r.index[i].span
		var wantReads []span
		if wanted.start < buffered.start || wanted.end > buffered.end {
			buffered = spanToRead(r.index[i:])
			wantReads = []span{buffered}
		}

		file.reads = nil
		data, err := a.readBlock(r, i)
		if i == damaged {
			require.ErrorIs(t, err, corrupt.Err, "the last of the blocks %v is damaged", asked)
			require.ErrorContains(t, err, fmt.Sprintf("000001.sst at offset %d:", wanted.start), "the error must give the block's offset in the file")
		} else {
			require.NoError(t, err, "the last of the blocks %v is intact", asked)
			require.True(t, bytes.Equal(file.data[wanted.start:wanted.end-checksumSize], data), "the data of the last of the blocks %v", asked)
		}
		require.Equal(t, wantReads, file.reads, "the reads for the last of the blocks %v", asked)
	}
	require.Equal(t, 1, len(file.buffers), "the number of buffers, if the first read is the longest")
}

func TestAReadaheadMakesALongerBufferWhenItNeedsOne(t *testing.T) {
	r, _ := readerOfBlocks(100, 40_000, 40_001, 100_000, 100)
	var a readahead
	for i, entry := range r.index {
		data, err := a.readBlock(r, i)
		require.NoError(t, err, "block %d, of blocks of 100, 40,000, 40,001, 100,000 and 100 bytes", i)
		require.EqualValues(t, entry.length()-checksumSize, len(data), "the length of the data of block %d", i)
	}
}

func TestAFileThatEndsWithinAReadaheadIsCorrupt(t *testing.T) {
	r, file := readerOfBlocks(30_000, 30_000)
	file.data = file.data[:40_000]
	var a readahead
	for range 2 {
		_, err := a.readBlock(r, 0)
		require.NoError(t, err, "the first block is whole, and must be read afresh after a failed read")
		_, err = a.readBlock(r, 1)
		require.ErrorIs(t, err, corrupt.Err, "the file ends within the second block")
	}
}
