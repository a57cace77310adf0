package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/bloom"
	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/shared/simdisk"
)

// These tests are for the parts of a Reader that Inspect, iterators and caches build on.

// digitsSection is some data, and its checksum.
const digitsSection = "123456789" + "\x83\x92\x06\xe3"

func TestVerifyChecksASectionAndTakesOffItsChecksum(t *testing.T) {
	r := &Reader{path: "000001.sst"}
	data, err := r.verify([]byte(digitsSection), 70)
	require.NoError(t, err, "the section is intact")
	require.Equal(t, "123456789", string(data), "the data of the section")

	data, err = r.verify([]byte("\x00\x00\x00\x00"), 70)
	require.NoError(t, err, "a section may have no data, and the checksum of that is 0")
	require.Empty(t, data, "the data of the empty section")

	_, err = r.verify([]byte("X"+digitsSection[1:]), 70)
	require.ErrorIs(t, err, corrupt.Err, "the section's first byte has changed")
	require.ErrorContains(t, err, "000001.sst at offset 70", "the error must say where the section starts")
}

func TestReadAtFillsItsBufferOrReportsCorruption(t *testing.T) {
	r := &Reader{file: strings.NewReader("abcdef"), path: "000001.sst"}
	buffer := make([]byte, 3)
	require.NoError(t, r.readAt(buffer, 2), "3 bytes at offset 2 of abcdef")
	require.Equal(t, "cde", string(buffer), "3 bytes at offset 2 of abcdef")

	for _, offset := range []int64{4, 6} {
		err := r.readAt(buffer, offset)
		require.ErrorIs(t, err, corrupt.Err, "abcdef has no 3 bytes at offset %d", offset)
		require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
	}
}

// A fixedResultFile gives the same result for every read.
type fixedResultFile struct {
	count int
	err   error
}

func (f fixedResultFile) ReadAt([]byte, int64) (int, error) { return f.count, f.err }

func TestReadAtTellsTheEndOfTheFileFromAnErrorOfTheDisk(t *testing.T) {
	examples := []struct {
		result fixedResultFile
		want   error
	}{
		{fixedResultFile{3, io.EOF}, nil},
		{fixedResultFile{2, io.EOF}, corrupt.Err},
		{fixedResultFile{0, io.EOF}, corrupt.Err},
		{fixedResultFile{2, simdisk.ErrIO}, simdisk.ErrIO},
		{fixedResultFile{0, fs.ErrClosed}, fs.ErrClosed},
	}
	for _, example := range examples {
		r := &Reader{file: example.result, path: "000001.sst"}
		err := r.readAt(make([]byte, 3), 0)
		read := fmt.Sprintf("ReadAt gave %d of 3 bytes, and the error %q", example.result.count, example.result.err)
		require.ErrorIs(t, err, example.want, read)
		require.Equal(t, errors.Is(example.want, corrupt.Err), errors.Is(err, corrupt.Err), "whether it is corruption that %s", read)
	}
}

func TestReadSectionReadsAndChecksASpan(t *testing.T) {
	r := &Reader{file: strings.NewReader("..." + digitsSection + "..."), path: "000001.sst"}
	data, err := r.readSection(span{start: 3, end: 16})
	require.NoError(t, err, "the section from 3 to 16 is intact")
	require.Equal(t, "123456789", string(data), "the data of the section")

	_, err = r.readSection(span{start: 2, end: 16})
	require.ErrorContains(t, err, "000001.sst at offset 2", "the bytes from 2 to 16 do not match their checksum")

	for _, impossible := range []span{{start: 3, end: 6}, {start: 3, end: 3}, {start: 16, end: 3}, {start: -1, end: 16}, {start: -12, end: 16}} {
		_, err = r.readSection(impossible)
		require.ErrorIs(t, err, corrupt.Err, "no section has the span %+v", impossible)
	}
}

func TestEachSectionIsReadIntoNewMemory(t *testing.T) {
	r := &Reader{file: strings.NewReader(digitsSection + "\x00\x00\x00\x00")}
	first, err := r.readSection(span{start: 0, end: 13})
	require.NoError(t, err, "the first section is intact")
	_, err = r.readSection(span{start: 13, end: 17})
	require.NoError(t, err, "the second section has no data, and is intact")
	require.Equal(t, "123456789", string(first), "the first section, after the second was read")
}

// indexOfLetters returns an index whose limits are the given letters, each at 5.
func indexOfLetters(letters []byte) []indexEntry {
	var index []indexEntry
	for _, letter := range letters {
		index = append(index, indexEntry{limit: keys.New([]byte{letter}, 5, record.Put)})
	}
	return index
}

func TestFindBlockFindsTheFirstLimitAtOrAfterItsTarget(t *testing.T) {
	r := &Reader{}
	require.Zero(t, r.findBlock(keys.At([]byte("a"), 5)), "with no blocks, the answer is their number")

	r.index = indexOfLetters([]byte("bdf"))
	examples := []struct {
		user string
		seq  keys.Seq
		want int
	}{
		{"a", 5, 0}, {"b", 6, 0}, {"b", 5, 0}, {"b", 4, 1}, {"c", 5, 1}, {"d", 5, 1}, {"f", 5, 2}, {"f", 4, 3}, {"g", 5, 3},
	}
	for _, example := range examples {
		got := r.findBlock(keys.New([]byte(example.user), example.seq, record.Put))
		require.Equal(t, example.want, got, "the block for %s@%d, when the limits are b@5, d@5 and f@5", example.user, example.seq)
	}
}

// We make one limit at a time lie. A search that goes astray has looked at it.
func TestFindBlockDoesABinarySearch(t *testing.T) {
	var letters []byte
	for letter := byte(1); letter <= 128; letter++ {
		letters = append(letters, letter)
	}
	requireBinarySearchOfIndex(t, indexOfLetters(letters), "different keys")

	var versions []indexEntry
	for seq := keys.Seq(128); seq > 0; seq-- {
		versions = append(versions, indexEntry{limit: keys.New([]byte("k"), seq, record.Put)})
	}
	requireBinarySearchOfIndex(t, versions, "versions of one key")
}

func requireBinarySearchOfIndex(t *testing.T, intact []indexEntry, limits string) {
	t.Helper()
	lies := indexOfLetters([]byte{0, 0xff})

	for _, wanted := range []int{1, 60, 126} {
		lookedAt := 0
		for i := range intact {
			r := &Reader{index: slices.Clone(intact)}
			r.index[i] = lies[0]
			if i < wanted {
				r.index[i] = lies[1]
			}
			if r.findBlock(intact[wanted].limit) != wanted {
				lookedAt++
			}
		}
		require.LessOrEqual(t, lookedAt, 10, "the search for block %d looked at %d of 128 limits, which are %s, and a binary search needs about 7", wanted, lookedAt, limits)
	}
}

// A blockMap is a blockCache that keeps everything.
type blockMap map[int][]byte

func (m blockMap) get(block int) ([]byte, bool) {
	data, found := m[block]
	return data, found
}

func (m blockMap) add(block int, data []byte) { m[block] = data }

// openTwoBlocks opens a table with apple in its first block, and melon in its second.
func openTwoBlocks(t *testing.T) (*Reader, *simdisk.Disk) {
	t.Helper()
	disk := simdisk.New()
	out, err := disk.Create(filename.Table(1))
	require.NoError(t, err)
	w := NewWriter(out, 1)
	w.Add(keys.New([]byte("apple"), 5, record.Put), make([]byte, 4000))
	w.Add(keys.New([]byte("melon"), 5, record.Put), []byte("green"))
	meta, err := w.Finish()
	require.NoError(t, err, "Finish")

	in, err := disk.Open(filename.Table(1))
	require.NoError(t, err)
	r, err := NewReader(in, filename.Table(1), meta.Size)
	require.NoError(t, err, "NewReader")
	return r, disk
}

func TestNewReaderKeepsTheFilterAndTheIndex(t *testing.T) {
	r, _ := openTwoBlocks(t)
	want := bloom.New([]uint64{bloom.Hash([]byte("apple")), bloom.Hash([]byte("melon"))})
	require.Equal(t, want, r.filter, "Reader.filter must be the table's filter, without its checksum")
	require.Len(t, r.index, 2, "Reader.index must have an entry for each block")
	require.Equal(t, noCache{}, r.cache, "Reader.cache must start as noCache")
}

func TestGetChangesNoFieldOfItsReader(t *testing.T) {
	r, _ := openTwoBlocks(t)
	before := fmt.Sprintf("%+v", r)
	for _, user := range []string{"apple", "melon", "plum"} {
		_, err := r.Get([]byte(user), 5)
		require.NoError(t, err, "Get(%s)", user)
		require.Equal(t, before, fmt.Sprintf("%+v", r), "goroutines share a Reader without a lock, so Get(%s) must leave it as it was", user)
	}
}

func TestGetAsksTheBlockCacheBeforeTheFile(t *testing.T) {
	r, disk := openTwoBlocks(t)
	cache := blockMap{}
	r.cache = cache

	first, err := r.Get([]byte("melon"), 5)
	require.NoError(t, err, "the first Get")
	require.False(t, first.Cached, "the first Get has to read its block")
	require.Len(t, cache, 1, "the first Get must add its block to the cache")
	const secondBlock = "\x00\x05melon\x81\x0a\x05green" + "\x00\x00\x00\x00\x01\x00\x00\x00"
	require.Equal(t, secondBlock, string(cache[1]), "the cache must have block 1 under its number, and without its checksum")

	disk.SetHook(func(simdisk.Op) error { return simdisk.ErrIO })
	second, err := r.Get([]byte("melon"), 5)
	require.NoError(t, err, "the second Get must not touch the disk")
	require.True(t, second.Cached, "the second Get has its block from the cache")
	require.Equal(t, first.Entry, second.Entry, "a cached block must give the same answer")

	data, wasCached, err := r.readBlock(1)
	require.NoError(t, err, "readBlock must not touch the disk either")
	require.True(t, wasCached, "readBlock has block 1 from the cache")
	require.Equal(t, secondBlock, string(data), "block 1")
}

func TestABlockThatCouldNotBeReadIsNotCached(t *testing.T) {
	r, disk := openTwoBlocks(t)
	cache := blockMap{}
	r.cache = cache

	disk.FailNext(simdisk.Read, "", simdisk.ErrIO)
	_, _, err := r.readBlock(0)
	require.ErrorIs(t, err, simdisk.ErrIO, "readBlock must pass on the disk's error")
	require.Empty(t, cache, "a failed read must leave the cache alone")

	data, _, err := r.readBlock(0)
	require.NoError(t, err, "the disk works again")
	require.Contains(t, string(data), "apple", "block 0")

	clear(cache)
	r.file = bytes.NewReader(bytes.Repeat([]byte("noise"), 1000))
	_, _, err = r.readBlock(0)
	require.ErrorIs(t, err, corrupt.Err, "the block does not match its checksum")
	require.Empty(t, cache, "a damaged block must stay out of the cache")
}

func TestAFailedGetChangesNoFieldAndDoesNotSpoilTheNext(t *testing.T) {
	r, disk := openTwoBlocks(t)
	before := fmt.Sprintf("%+v", r)
	disk.FailNext(simdisk.Read, "", simdisk.ErrIO)
	_, err := r.Get([]byte("melon"), 5)
	require.ErrorIs(t, err, simdisk.ErrIO, "the read of the block has failed")
	require.Equal(t, before, fmt.Sprintf("%+v", r), "a Get that fails must leave the Reader as it was")

	lookup, err := r.Get([]byte("melon"), 5)
	require.NoError(t, err, "the disk works again")
	require.True(t, lookup.Found, "the second Get must find melon")
}

func TestAnyBlockIsCachedWhateverTheGetFindsInIt(t *testing.T) {
	for _, isLarge := range []bool{false, true} {
		r, _ := openTwoBlocks(t)
		r.cache = blockMap{}
		r.index[1].large = isLarge
		for _, wantCached := range []bool{false, true} {
			lookup, err := r.Get([]byte("apple"), 4)
			require.NoError(t, err, "Get(apple, 4)")
			require.Equal(t, Lookup{Searched: true, Cached: wantCached}, lookup, "apple@5 is too new for a read at 4, but the first such Get must cache its block")

			lookup, err = r.Get([]byte("melon"), 5)
			require.NoError(t, err, "Get(melon, 5)")
			require.Equal(t, wantCached, lookup.Cached, "the second Get of melon must find its block in the cache, and the first must not (marked as large: %v)", isLarge)
		}
	}
}
