// Package table writes and reads sorted string tables (SSTables). A table is a file
// of sorted entries that is written once and never changed.
//
//	+---------+---------+-----+--------+-------+--------+
//	| block 0 | block 1 | ... | filter | index | footer |
//	+---------+---------+-----+--------+-------+--------+
//
// Each of these sections ends with a CRC-32C of its own. The footer has a fixed
// size, and says where the filter and the index start. The index gives each
// block's length, and a key that separates the block from the next one.
//
// A reader keeps the filter and the index in memory. So a lookup reads nothing if
// the filter rules the key out, and reads one block otherwise.
package table

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"example.com/terrace/part4-transactions-2pl/engine/codec"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

const (
	checksumSize = 4
	offsetSize   = 8
	magic        = "terrace1" // marks the file as a table
	footerSize   = int64(2*offsetSize + len(magic) + checksumSize)
)

var (
	errMalformedFooter = errors.New("malformed footer")
	errMalformedIndex  = errors.New("malformed index")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum returns the CRC-32C of data.
func checksum(data []byte) uint32 {
	return crc32.Checksum(data, castagnoli)
}

// A span is where a section lies in the file, including its checksum.
type span struct {
	start int64
	end   int64 // the offset just after its last byte
}

// length is the number of bytes in the span.
func (s span) length() int64 { return s.end - s.start }

// A footer says where the filter and the index are.
//
//	footer = filter-offset index-offset magic
type footer struct {
	filter span
	index  span
}

// encode returns the footer's data, without a checksum.
func (f footer) encode() []byte {
	var data []byte
	data = binary.LittleEndian.AppendUint64(data, uint64(f.filter.start))
	data = binary.LittleEndian.AppendUint64(data, uint64(f.index.start))
	return append(data, magic...)
}

// decodeFooter decodes a footer that was read at the offset footerStart. The data is
// the whole footer but for its checksum. If the magic is wrong or the sections are out
// of order, the error is errMalformedFooter.
func decodeFooter(data []byte, footerStart int64) (footer, error) {
	filterStart := int64(binary.LittleEndian.Uint64(data))
	indexStart := int64(binary.LittleEndian.Uint64(data[offsetSize:]))

	hasMagic := string(data[2*offsetSize:]) == magic
	isInOrder := 0 <= filterStart && filterStart <= indexStart && indexStart <= footerStart
	if !hasMagic || !isInOrder {
		return footer{}, errMalformedFooter
	}
	// Each section ends where the next one starts.
	return footer{
		filter: span{start: filterStart, end: indexStart},
		index:  span{start: indexStart, end: footerStart},
	}, nil
}

// An indexEntry describes one block. The block's offset is not stored, because it
// is the sum of the lengths before it.
//
//	index-entry = limit-key limit-trailer [largeMark] length
type indexEntry struct {
	// limit is at or after the block's last key, and before the next block's first.
	limit keys.Internal
	// large says that the block holds just one entry, whose value is large and whose
	// key is limit; see large.go.
	large bool
	span
}

// largeMark stands before the length of a large entry's block. No block has the
// length zero, so the mark cannot be mistaken for a length.
const largeMark = 0

// appendIndexEntry appends the encoding of an entry to dst.
func appendIndexEntry(dst []byte, entry indexEntry) []byte {
	dst = codec.AppendBytes(dst, entry.limit.User)
	dst = binary.AppendUvarint(dst, entry.limit.Trailer)
	if entry.large {
		dst = binary.AppendUvarint(dst, largeMark)
	}
	return binary.AppendUvarint(dst, uint64(entry.length()))
}

// decodeIndex decodes an index. Its blocks must fill the file exactly, from the
// start up to blocksEnd, and each must have room for a checksum. If they do not, or
// an entry is cut short, the error is errMalformedIndex.
func decodeIndex(data []byte, blocksEnd int64) ([]indexEntry, error) {
	var index []indexEntry
	var offset int64
	r := codec.NewReader(data)
	for r.More() {
		var entry indexEntry
		entry.limit.User = r.Bytes()
		entry.limit.Trailer = r.Uvarint()
		length := r.Uvarint()
		if length == largeMark {
			entry.large = true
			length = r.Uvarint()
		}

		bytesLeft := uint64(blocksEnd - offset)
		if length < checksumSize || length > bytesLeft {
			return nil, errMalformedIndex
		}
		entry.start = offset
		entry.end = offset + int64(length)
		index = append(index, entry)
		offset = entry.end
	}
	if !r.Done() || offset != blocksEnd {
		return nil, errMalformedIndex
	}
	return index, nil
}
