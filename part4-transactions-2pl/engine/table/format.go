// Package table writes and reads SSTables: files of sorted entries that are
// written once and never changed.
//
//	+---------+---------+-----+--------+-------+--------+
//	| block 0 | block 1 | ... | filter | index | footer |
//	+---------+---------+-----+--------+-------+--------+
//
// Each of these pieces ends with a CRC-32C of its own. The footer has a fixed
// size and says where the filter and the index start. The index gives each
// block's last key and length.
//
// Filter and index stay in memory. So a lookup costs no read if the filter
// rules the key out, and one read otherwise.
package table

import (
	"encoding/binary"
	"hash/crc32"

	"example.com/terrace/part4-transactions-2pl/engine/codec"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

const (
	blockSize    = 3900 // a block ends with the entry that reaches this, so most fit in 4 KiB
	checksumSize = 4
	magic        = "terrace1"
	footerSize   = int64(8 + 8 + len(magic) + checksumSize) // two offsets, then the magic
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// A span is where a piece lies in the file, its checksum included.
type span struct{ from, to int64 }

// An indexEntry describes one block.
type indexEntry struct {
	last keys.Internal
	span
}

func appendIndexEntry(dst []byte, last keys.Internal, length int64) []byte {
	dst = codec.AppendBytes(dst, last.User)
	dst = binary.AppendUvarint(dst, last.Trailer)
	return binary.AppendUvarint(dst, uint64(length))
}

// decodeIndex reads an index whose blocks must fill the file up to end.
func decodeIndex(data []byte, end int64) (index []indexEntry, ok bool) {
	r, offset := codec.NewReader(data), int64(0)
	for r.More() {
		last, length := keys.Internal{User: r.Bytes(), Trailer: r.Uvarint()}, r.Uvarint()
		if length < checksumSize || length > uint64(end-offset) {
			return nil, false
		}
		index = append(index, indexEntry{last, span{offset, offset + int64(length)}})
		offset += int64(length)
	}
	return index, r.Done() && offset == end
}

func encodeFooter(filter, index span) []byte {
	footer := binary.LittleEndian.AppendUint64(nil, uint64(filter.from))
	footer = binary.LittleEndian.AppendUint64(footer, uint64(index.from))
	return append(footer, magic...)
}

// decodeFooter reads a footer that starts at the given offset.
func decodeFooter(footer []byte, offset int64) (filter, index span, ok bool) {
	filter.from = int64(binary.LittleEndian.Uint64(footer))
	index.from = int64(binary.LittleEndian.Uint64(footer[8:]))
	filter.to, index.to = index.from, offset
	return filter, index, string(footer[16:]) == magic && 0 <= filter.from && filter.from <= index.from && index.from <= offset
}
