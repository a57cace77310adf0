package table_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestAStoredTableCanBeRead(t *testing.T) {
	reader, err := newReader(&countingFile{data: []byte(storedTable)})
	require.NoError(t, err, "NewReader")

	apple := get(t, reader, []byte("apple"), 9)
	require.True(t, apple.Found, "apple is in the table")
	require.Equal(t, storedEntries()[0], apple.Entry, "the entry of apple")
	require.Equal(t, storedEntries()[1].Key, get(t, reader, []byte("banana"), 9).Entry.Key, "the tombstone of banana")
	require.False(t, get(t, reader, []byte("cherry"), 9).Found, "cherry is not in the table")
}

func TestNewReaderReadsTheFooterTheFilterAndTheIndexButNoBlock(t *testing.T) {
	for _, entries := range [][]keys.Entry{evenEntries(1), entriesOfSizes(5000, 5000, 5000), evenEntries(5000)} {
		file := &countingFile{data: tableBytes(t, entries)}
		_, err := newReader(file)
		require.NoError(t, err)
		require.LessOrEqual(t, file.reads, 3, "the footer, the filter and the index of %d entries must take one read each at most", len(entries))

		filterAt := binary.LittleEndian.Uint64(file.data[len(file.data)-28:])
		require.GreaterOrEqual(t, file.lowestOffset, int64(filterAt), "the lowest offset that NewReader reads must be after the blocks, which end at %d", filterAt)
	}
}

func TestCorruptionIsReportedAtTheStartOfItsSection(t *testing.T) {
	entries := entriesOfSizes(4000, 20_000, 10) // Each of these has its own block.
	whole := tableBytes(t, entries)
	contents := table.Inspect(whole)
	sections := []table.Section{contents.Filter, contents.Index, contents.Footer}
	for _, b := range contents.Blocks {
		sections = append(sections, b.Section)
	}

	for _, section := range sections {
		end := section.Offset + section.Length
		flipped := bytes.Clone(whole)
		flipped[end-5] ^= 4
		zeroed := bytes.Clone(whole)
		clear(zeroed[end-4 : end])

		for _, damaged := range [][]byte{flipped, zeroed} {
			reader, err := newReader(&countingFile{data: damaged})
			for i := 0; i < len(entries) && err == nil; i++ {
				_, err = reader.Get(entries[i].Key.User, writeSeq)
			}
			require.ErrorIs(t, err, corrupt.Err, "the section from %d to %d does not match its checksum", section.Offset, end)
			require.ErrorContains(t, err, fmt.Sprintf("000001.sst at offset %d:", section.Offset), "the error must say where the damaged section starts")
		}
	}
}

// openAndGet opens a table of one block, and looks up its first key. That reads
// every byte of the file.
func openAndGet(data []byte) error {
	reader, err := newReader(&countingFile{data: data})
	if err != nil {
		return err
	}
	_, err = reader.Get(numberedKey(0), writeSeq)
	return err
}

func TestEveryByteIsUnderAChecksum(t *testing.T) {
	whole := tableBytes(t, evenEntries(20))
	require.NoError(t, openAndGet(whole), "the undamaged table must be readable")

	for i := range whole {
		damaged := bytes.Clone(whole)
		damaged[i] ^= 4
		err := openAndGet(damaged)
		require.ErrorIs(t, err, corrupt.Err, "a change to byte %d must be noticed", i)
		require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
	}
}

func TestATableThatIsCutShortIsCorrupt(t *testing.T) {
	whole := tableBytes(t, evenEntries(20))
	for length := range whole {
		err := openAndGet(whole[:length])
		require.ErrorIs(t, err, corrupt.Err, "a table that is cut to %d bytes must be noticed", length)
		require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
	}
}

func TestAFileThatIsShorterThanItsStatedSizeIsCorrupt(t *testing.T) {
	data := tableBytes(t, evenEntries(20))
	_, err := table.NewReader(bytes.NewReader(data), "000001.sst", int64(len(data))+1)
	require.ErrorIs(t, err, corrupt.Err, "a read past the end must be reported as corruption, and not as io.EOF")
}

func TestASectionThatMakesNoSenseIsCorruptDespiteItsChecksum(t *testing.T) {
	// In storedTable, the filter starts at 36, the index at 48 and the footer at 62.
	withFooter := func(filterAt, indexAt int64, magic string) []byte {
		return appendFooter([]byte(storedTable[:62]), filterAt, indexAt, magic)
	}
	onlyBlock := [][]byte{[]byte(storedTable[:32])}
	tables := []struct {
		fault string
		data  []byte
		place string
	}{
		{"the wrong magic", withFooter(36, 48, "terrace2"), "offset 62:"},
		{"an index that starts beyond the file", withFooter(36, 1<<60, "terrace1"), "offset 62:"},
		{"a filter of 3 bytes with its checksum", withFooter(45, 48, "terrace1"), "offset"},
		{"an index of 0 bytes with its checksum", appendFooter([]byte(storedTable[:48]), 36, 48, "terrace1"), "offset"},
		{"an index that is cut short", assembleTable(onlyBlock, nil, []byte("\x06ban")), "offset 40:"},
		{"an index that leaves out the block", assembleTable(onlyBlock, nil, nil), "offset 40:"},
		{"an index whose block runs into the filter", assembleTable(onlyBlock, nil, []byte("\x01b\x01\x28")), "offset 40:"},
	}
	for _, malformed := range tables {
		_, err := newReader(&countingFile{data: malformed.data})
		require.ErrorIs(t, err, corrupt.Err, "NewReader must refuse a table with %s", malformed.fault)
		require.ErrorContains(t, err, "000001.sst at "+malformed.place, "the error for %s must say where to look", malformed.fault)
	}
}

func TestAMalformedBlockIsAnErrorAndNotAnAbsentKey(t *testing.T) {
	const malformed = "\x00\x09a" + "\x00\x00\x00\x00\x01\x00\x00\x00" // Its key runs past its end.
	data := assembleTable([][]byte{[]byte(malformed)}, nil, []byte("\x01z\x01\x0f"))
	reader, err := newReader(&countingFile{data: data})
	require.NoError(t, err, "the footer, the filter and the index are fine")

	_, err = reader.Get([]byte("a"), writeSeq)
	require.ErrorIs(t, err, corrupt.Err, "Get must pass on the error of the block's iterator")

	// The filter of no bytes says "maybe" to every key, and this block has no room for its count.
	reader, err = newReader(&countingFile{data: assembleTable([][]byte{nil}, nil, []byte("\x01z\x01\x04"))})
	require.NoError(t, err, "the footer, the filter and the index are fine")
	_, err = reader.Get([]byte("a"), writeSeq)
	require.ErrorIs(t, err, corrupt.Err, "a block of no bytes is malformed too")
}

// An eagerEOFFile reports io.EOF along with its last bytes, which io.ReaderAt allows.
type eagerEOFFile []byte

func (f eagerEOFFile) ReadAt(buffer []byte, offset int64) (int, error) {
	n, err := bytes.NewReader(f).ReadAt(buffer, offset)
	if offset+int64(n) == int64(len(f)) {
		return n, io.EOF
	}
	return n, err
}

func TestAReadThatFillsItsBufferHasNotFailed(t *testing.T) {
	_, err := table.NewReader(eagerEOFFile(storedTable), "000001.sst", int64(len(storedTable)))
	require.NoError(t, err, "ReadAt gave every byte of the footer, so the io.EOF that came with them is no error")
}

func TestAFailedReadIsNotCorruption(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, evenEntries(20))
	file, err := disk.Open(filename.Table(1))
	require.NoError(t, err)

	for failing := 1; ; failing++ {
		reads := 0
		disk.SetHook(func(simdisk.Op) error {
			reads++
			if reads == failing {
				return simdisk.ErrIO
			}
			return nil
		})
		reader, err := table.NewReader(file, "000001.sst", meta.Size)
		if err == nil {
			_, err = reader.Get(numberedKey(0), writeSeq)
		}
		if reads < failing {
			require.NoError(t, err, "NewReader and Get on a disk that has not failed")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "NewReader or Get must pass on the error of read %d", failing)
		require.NotErrorIs(t, err, corrupt.Err, "read %d failed, but the bytes may be fine, so nobody should be sent to a backup", failing)
	}
}

func TestADamagedBlockSpoilsOnlyItsOwnKeys(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(slices.Repeat([]int{5000}, 3)...))
	file.data[7000] ^= 4

	_, err := reader.Get(numberedKey(1), writeSeq)
	require.ErrorIs(t, err, corrupt.Err, "the second of three blocks is damaged")
	require.True(t, get(t, reader, numberedKey(0), writeSeq).Found, "the first block must still be readable")
	require.True(t, get(t, reader, numberedKey(2), writeSeq).Found, "the third block must still be readable")
}
