package table_test

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

// storedEntries and storedTable are one small table, as entries and as bytes.
func storedEntries() []keys.Entry {
	return []keys.Entry{
		{Key: keys.New([]byte("apple"), 7, record.Put), Value: []byte("red")},
		{Key: keys.New([]byte("banana"), 9, record.Delete)},
	}
}

const storedTable = "\x00\x05apple\x81\x0e\x03red" + "\x00\x06banana\x82\x12\x00" + // the entries of the only block
	"\x00\x00\x00\x00\x01\x00\x00\x00" + "\xe4\x24\xdc\x6d" + // its restarts, and its checksum
	"\x82\x14\x20\x03\x40\x20\x00\x50" + "\x8e\x39\xea\xc5" + // the filter
	"\x06banana\x82\x12\x24" + "\x97\x79\xbf\x20" + // the index
	"\x24\x00\x00\x00\x00\x00\x00\x00" + "\x30\x00\x00\x00\x00\x00\x00\x00" + "terrace1" + "\xc2\xb4\xd4\x5b" // the footer

// createTableWriter starts table 1 on a disk.
func createTableWriter(t *testing.T, disk *simdisk.Disk) *table.Writer {
	t.Helper()
	file, err := disk.Create(filename.Table(1))
	require.NoError(t, err)
	return table.NewWriter(file, 1)
}

// appendSection appends a section's content, and then its checksum.
func appendSection(data, content []byte) []byte {
	checksum := crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli))
	data = append(data, content...)
	return binary.LittleEndian.AppendUint32(data, checksum)
}

func appendFooter(data []byte, filterAt, indexAt int64, magic string) []byte {
	footer := binary.LittleEndian.AppendUint64(nil, uint64(filterAt))
	footer = binary.LittleEndian.AppendUint64(footer, uint64(indexAt))
	return appendSection(data, append(footer, magic...))
}

// assembleTable returns a table with good checksums, whatever its sections hold.
func assembleTable(blocks [][]byte, filter, index []byte) []byte {
	var data []byte
	for _, content := range blocks {
		data = appendSection(data, content)
	}
	filterAt := int64(len(data))
	data = appendSection(data, filter)
	indexAt := int64(len(data))
	data = appendSection(data, index)
	return appendFooter(data, filterAt, indexAt, "terrace1")
}

// openUnfilteredTable is like openTable, but sets every bit of the filter. So each absent
// key is a false positive, and the filter cannot hide a mistake in the rest of a Get.
func openUnfilteredTable(t *testing.T, entries []keys.Entry) (*table.Reader, *countingFile) {
	t.Helper()
	data := tableBytes(t, entries)
	footer := data[len(data)-28:]
	filterAt := binary.LittleEndian.Uint64(footer)
	indexAt := binary.LittleEndian.Uint64(footer[8:])

	filter := data[filterAt : indexAt-crc32.Size]
	for i := range filter {
		filter[i] = 0xff
	}
	copy(data[filterAt:], appendSection(nil, filter))

	file := &countingFile{data: data}
	reader, err := newReader(file)
	require.NoError(t, err, "NewReader")
	file.resetCounts()
	return reader, file
}
