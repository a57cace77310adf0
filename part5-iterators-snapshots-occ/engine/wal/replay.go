package wal

import (
	"bufio"
	"errors"
	"io"
	"io/fs"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/shared/vfs"
)

// Record is one intact record. Its slices belong to whoever receives it.
type Record struct {
	Offset  int64
	Header  []byte
	Payload []byte
}

// Extent says how a log ends.
type Extent struct {
	Intact int64 // the length of its intact records
	Torn   int64 // the length of the torn tail after them
}

// Replay calls visit with each intact record, oldest first, and stops at a
// torn tail. The caller may know that the first synced bytes of the log were
// durable; damage within them is corruption. Replay changes nothing on disk.
func Replay(fsys vfs.FS, path string, synced int64, visit func(Record) error) (Extent, error) {
	file, err := fsys.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Extent{}, corrupt.File(path, "the file is missing")
	}
	if err != nil {
		return Extent{}, err
	}
	defer file.Close()

	at := startOf(path)
	in := readFrom(file, at)
	for {
		record, ok, err := readRecord(in, at, file.Size())
		if err != nil {
			return Extent{}, err // a failed read says nothing about where the log ends
		}
		if !ok {
			break
		}
		if err := visit(record); err != nil {
			return Extent{}, err
		}
		at.offset += HeaderSize + int64(len(record.Payload))
	}

	witnessed, err := syncWitnessed(file, at)
	if err != nil {
		return Extent{}, err
	}
	if witnessed || at.offset < synced {
		return Extent{}, corrupt.At(path, at.offset, "a record that had been synced is damaged or gone")
	}
	return Extent{Intact: at.offset, Torn: file.Size() - at.offset}, nil
}

func readFrom(file vfs.Reader, at position) *bufio.Reader {
	rest := file.Size() - at.offset
	return bufio.NewReaderSize(io.NewSectionReader(file, at.offset, rest), int(min(max(rest, HeaderSize), 64<<10)))
}

// readRecord reads the record at the given position, if an intact one is there.
func readRecord(in io.Reader, at position, fileSize int64) (_ Record, ok bool, _ error) {
	room := fileSize - at.offset - HeaderSize
	if room < 0 {
		return Record{}, false, nil
	}
	h := make(header, HeaderSize)
	if _, err := io.ReadFull(in, h); err != nil {
		return Record{}, false, err
	}
	if !h.intact(at) || h.length() > room { // never allocate on the word of a bad header
		return Record{}, false, nil
	}
	payload := make([]byte, h.length())
	if _, err := io.ReadFull(in, payload); err != nil {
		return Record{}, false, err
	}
	return Record{at.offset, h, payload}, checksum(payload) == h.payloadCRC(), nil
}

// syncWitnessed reports whether some later header says that the damaged place
// had been synced. The damage hides where records start, so it tries each byte.
func syncWitnessed(file vfs.Reader, damage position) (bool, error) {
	in := readFrom(file, damage)
	for at := damage; at.offset+HeaderSize <= file.Size(); at.offset++ {
		peeked, err := in.Peek(HeaderSize)
		if err != nil {
			return false, err
		}
		if h := header(peeked); damage.offset < h.synced() && h.synced() <= at.offset && h.intact(at) {
			return true, nil
		}
		if _, err := in.Discard(1); err != nil {
			return false, err
		}
	}
	return false, nil
}
