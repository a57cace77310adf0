package table_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestNewReaderReadsTheFooterTheFilterAndTheIndexButNoBlock(t *testing.T) {
	file := &countingFile{data: tableBytes(t, entriesOfSizes(5000, 5000, 5000))}

	_, err := newReader(file)
	require.NoError(t, err)
	require.Equal(t, 3, file.reads, "the footer, the filter and the index must take one read each")
	require.Less(t, file.bytesRead, 5000, "opening a table must not read a block")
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

func TestAFailedReadIsNotCorruption(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, evenEntries(20))
	file, err := disk.Open(filename.Table(1))
	require.NoError(t, err)
	disk.FailNext(simdisk.Read, "", simdisk.ErrIO)

	_, err = table.NewReader(file, "000001.sst", meta.Size)
	require.ErrorIs(t, err, simdisk.ErrIO, "NewReader must pass on the disk's error")
	require.NotErrorIs(t, err, corrupt.Err, "the bytes may be fine, so nobody should be sent to a backup")
}
