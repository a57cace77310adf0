// Package table writes and reads SSTables: files of sorted entries that are
// written once and never changed.
//
//	+---------+---------+-----+--------+-------+--------+
//	| block 0 | block 1 | ... | filter | index | footer |
//	+---------+---------+-----+--------+-------+--------+
//
// Each of these pieces ends with a CRC-32C of its own. The footer has a fixed
// size and says where the filter and the index start. The index gives each
// block's length, and a key that separates it from the next block.
//
// Filter and index stay in memory. So a lookup costs no read if the filter
// rules the key out, and one read otherwise.
package table

import (
	"encoding/binary"
	"hash/crc32"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/codec"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

const (
	blockSize    = 3900 // a block may end once it has reached this, so most fit in 4 KiB
	checksumSize = 4
	magic        = "terrace1"
	footerSize   = int64(8 + 8 + len(magic) + checksumSize) // two offsets, then the magic
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// A span is where a piece lies in the file, its checksum included.
type span struct{ from, to int64 }

func (s span) length() int64 { return s.to - s.from }

// An indexEntry describes one block.
type indexEntry struct {
	// limit is at or after the block's last key, and before the next block's first.
	limit keys.Internal
	// large says that the block holds one large entry, whose key is limit.
	large bool
	span
}

// largeMark stands before the length of a large entry's block. No length is zero.
const largeMark = 0

func appendIndexEntry(dst []byte, entry indexEntry) []byte {
	dst = codec.AppendBytes(dst, entry.limit.User)
	dst = binary.AppendUvarint(dst, entry.limit.Trailer)
	if entry.large {
		dst = binary.AppendUvarint(dst, largeMark)
	}
	return binary.AppendUvarint(dst, uint64(entry.length()))
}

// decodeIndex reads an index whose blocks must fill the file up to end.
func decodeIndex(data []byte, end int64) (index []indexEntry, ok bool) {
	r := codec.NewReader(data)
	offset := int64(0)
	for r.More() {
		var entry indexEntry
		entry.limit.User = r.Bytes()
		entry.limit.Trailer = r.Uvarint()
		length := r.Uvarint()
		if length == largeMark {
			entry.large = true
			length = r.Uvarint()
		}
		if length < checksumSize || length > uint64(end-offset) {
			return nil, false
		}
		entry.span = span{offset, offset + int64(length)}
		index = append(index, entry)
		offset = entry.to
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
	filter.to = index.from
	index.to = offset
	return filter, index, string(footer[16:]) == magic && 0 <= filter.from && filter.from <= index.from && index.from <= offset
}
