// Package block packs sorted entries into blocks. A block is the unit in which a
// table is read from the disk. The layout follows LevelDB's.
//
// Neighbouring keys mostly start alike. So an entry stores only how many bytes
// it shares with the key before it, and the rest. This is prefix compression:
//
//	key       shared  suffix
//	apple     0       "apple"
//	apply     4       "y"
//	apricot   2       "ricot"
//
// That would force every search to start at the first entry. So each 16th entry
// shares nothing, and is called a restart. A search does a binary search of the
// restarts, and then reads about 16 entries at most.
//
//	block = entry..., restart-offset..., restart-count
//	entry = shared-length, suffix, trailer, value
//
// The offsets and the count have 32 bits each. An entry's fields are as in package codec.
package block

import (
	"encoding/binary"

	"example.com/terrace/part4-transactions-2pl/engine/codec"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

const (
	restartInterval = 16
	uint32Size      = 4
)

// Builder builds one block after another. The zero Builder is ready for use.
type Builder struct {
	data     []byte
	restarts []uint32 // the offset of each restart
	count    int      // the number of entries
	lastKey  []byte   // the user key of the last entry
}

// Add appends an entry, which must sort after all earlier ones. The caller may reuse
// the bytes of the key and the value afterwards.
func (b *Builder) Add(key keys.Internal, value []byte) {
	shared := 0
	isRestart := b.count%restartInterval == 0
	if isRestart {
		b.restarts = append(b.restarts, uint32(len(b.data)))
	} else {
		shared = SharedPrefixLength(b.lastKey, key.User)
	}
	suffix := key.User[shared:]

	b.data = binary.AppendUvarint(b.data, uint64(shared))
	b.data = codec.AppendBytes(b.data, suffix)
	b.data = binary.AppendUvarint(b.data, key.Trailer)
	b.data = codec.AppendBytes(b.data, value)

	b.lastKey = append(b.lastKey[:0], key.User...)
	b.count++
}

// Size is the length of the entries added so far, without the list of restarts.
func (b *Builder) Size() int { return len(b.data) }

// Finish returns the block, and starts an empty one. The new block reuses the
// memory, so the result lasts only until the next Add or Finish.
func (b *Builder) Finish() []byte {
	block := b.data
	for _, offset := range b.restarts {
		block = binary.LittleEndian.AppendUint32(block, offset)
	}
	block = binary.LittleEndian.AppendUint32(block, uint32(len(b.restarts)))

	b.data = block[:0]
	b.restarts = nil
	b.count = 0
	return block
}

// SharedPrefixLength returns how many bytes at the start of a and b are the same.
func SharedPrefixLength(a, b []byte) int {
	shorter := min(len(a), len(b))
	for i := range shorter {
		if a[i] != b[i] {
			return i
		}
	}
	return shorter
}
