// Package block packs sorted entries into the unit in which tables are read.
//
// Neighbouring keys mostly start alike, so an entry stores only how many bytes
// it shares with the key before it, and the rest:
//
//	block   = entry... restart... count
//	entry   = shared  rest-of-key  trailer  value
//
//	apple   0 "apple"
//	apply   4 "y"
//	apricot 2 "ricot"
//
// That would force every search to start at the top. So each 16th entry
// shares nothing, and the block ends with the offsets of these restarts, as
// 32-bit numbers. A search bisects them and then reads at most 16 entries.
package block

import (
	"encoding/binary"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

const restartInterval = 16

// Builder builds blocks. The zero Builder is ready for use.
type Builder struct {
	data     []byte
	restarts []uint32
	count    int
	last     []byte // the previous user key
}

// Add appends an entry, which must sort after all earlier ones.
func (b *Builder) Add(key keys.Internal, value []byte) {
	shared := 0
	if b.count%restartInterval == 0 {
		b.restarts = append(b.restarts, uint32(len(b.data)))
	} else {
		for shared < min(len(b.last), len(key.User)) && b.last[shared] == key.User[shared] {
			shared++
		}
	}
	b.data = binary.AppendUvarint(b.data, uint64(shared))
	b.data = codec.AppendBytes(b.data, key.User[shared:])
	b.data = binary.AppendUvarint(b.data, key.Trailer)
	b.data = codec.AppendBytes(b.data, value)
	b.last = append(b.last[:0], key.User...)
	b.count++
}

// Size is the length of the entries added so far.
func (b *Builder) Size() int { return len(b.data) }

// Finish returns the block and starts another. The result lasts until the next Add.
func (b *Builder) Finish() []byte {
	data := b.data
	for _, offset := range b.restarts {
		data = binary.LittleEndian.AppendUint32(data, offset)
	}
	data = binary.LittleEndian.AppendUint32(data, uint32(len(b.restarts)))
	b.data = data[:0]
	b.restarts = b.restarts[:0]
	b.count = 0
	return data
}
