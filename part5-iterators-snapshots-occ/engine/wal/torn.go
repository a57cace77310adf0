package wal

import "example.com/terrace/shared/vfs"

// wasSynced tells corruption from a torn tail. It reports whether the place where
// the intact records stop had been synced. Either the caller's syncedSize or a
// later header can show that. Say the record in bytes 30 to 59 is damaged:
//
//	0          30          60
//	| intact   | damaged   | intact, and its header says synced=N |
//
// If N is 30, only the first record had been synced, so this is a torn tail. If N is
// 60, the damaged record had been synced too, so this is corruption.
func wasSynced(file vfs.Reader, damage position, syncedSize int64) (bool, error) {
	if syncedSize > damage.offset {
		return true, nil
	}

	// The damage hides where later records start, so we look for a header at every byte.
	in := readFrom(file, damage.offset)
	lastHeaderOffset := file.Size() - HeaderSize
	for at := damage; at.offset <= lastHeaderOffset; at.offset++ {
		peeked, err := in.Peek(HeaderSize)
		if err != nil {
			return false, err
		}
		if header(peeked).showsSynced(at, damage.offset) {
			return true, nil
		}
		if _, err := in.Discard(1); err != nil {
			return false, err
		}
	}
	return false, nil
}

// showsSynced reports whether h, found at a position, is a real header and says that
// the byte at offset had been synced.
func (h header) showsSynced(at position, offset int64) bool {
	coversOffset := h.synced() > offset
	isPossible := h.synced() <= at.offset // Only the bytes before a record can have been synced.
	return coversOffset && isPossible && h.isIntact(at)
}
