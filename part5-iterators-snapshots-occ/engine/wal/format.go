// Package wal is the write-ahead log: a file of records that only grows, and
// that can be read back after a crash.
//
// A record is a header and a payload. Numbers are little-endian.
//
//	0        4        8                16       20
//	+--------+--------+----------------+--------+---------------+
//	| header | length | synced         | payload| payload ...   |
//	| CRC    |        |                | CRC    |               |
//	+--------+--------+----------------+--------+---------------+
//
// A checksum finds a bad record, but cannot say why it is bad, and the two
// causes need opposite answers:
//
//   - A torn tail. The power failed while unsynced bytes were on their way.
//     Nobody was promised them, so they are dropped.
//   - Corruption. Bytes that had been synced have changed. Dropping them would
//     lose acknowledged writes in silence, so it is an error.
//
// A good record after a bad one does not settle it, since unsynced bytes land
// in any order. So each header says how much of the log had been synced when it
// was written. Damage before that point is corruption.
package wal

import (
	"encoding/binary"
	"hash/crc32"
	"path/filepath"
)

// HeaderSize is the number of bytes before each payload.
const HeaderSize = 20

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// A header is the first HeaderSize bytes of a record.
type header []byte

func (h header) length() int64      { return int64(binary.LittleEndian.Uint32(h[4:])) }
func (h header) synced() int64      { return int64(binary.LittleEndian.Uint64(h[8:])) }
func (h header) payloadCRC() uint32 { return binary.LittleEndian.Uint32(h[16:]) }

func (h header) intact(at position) bool {
	return binary.LittleEndian.Uint32(h) == h.checksum(at)
}

// checksum mixes in where the header belongs. A header that turns up anywhere
// else, inside a value or in the remains of another file, does not pass.
func (h header) checksum(at position) uint32 {
	return crc32.Update(at.file^uint32(at.offset), castagnoli, h[4:HeaderSize])
}

// A position is a place in one particular log.
type position struct {
	file   uint32 // the checksum of the file's name
	offset int64
}

func startOf(path string) position {
	return position{file: checksum([]byte(filepath.Base(path)))}
}

// appendRecord appends to dst the record that belongs at the given position.
func appendRecord(dst []byte, at position, synced int64, payload []byte) []byte {
	dst = append(dst, make([]byte, HeaderSize)...)
	h := header(dst[len(dst)-HeaderSize:])
	binary.LittleEndian.PutUint32(h[4:], uint32(len(payload)))
	binary.LittleEndian.PutUint64(h[8:], uint64(synced))
	binary.LittleEndian.PutUint32(h[16:], checksum(payload))
	binary.LittleEndian.PutUint32(h, h.checksum(at))
	return append(dst, payload...)
}
