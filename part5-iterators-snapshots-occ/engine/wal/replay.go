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

// errNoRecord means that there is no intact record at a position. The log may end
// there, or be damaged there.
var errNoRecord = errors.New("no intact record")

// Replay calls visit with each intact record, oldest first, and stops at a torn
// tail. It changes nothing on the disk.
//
// syncedSize is how many bytes of the log the caller knows to have been durable.
// Damage within them is corruption. So is damage to bytes that a later header shows
// to have been synced, and so is a missing file. If a read or visit fails, Replay
// returns that error.
func Replay(fsys vfs.FS, path string, syncedSize int64, visit func(Record) error) (Extent, error) {
	file, err := fsys.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Extent{}, corrupt.File(path, "the file is missing")
	}
	if err != nil {
		return Extent{}, err
	}
	defer file.Close()

	end, err := visitRecords(file, positionIn(path, 0), visit)
	if err != nil {
		return Extent{}, err
	}

	// If any byte after the last intact record had been synced, a record has been lost.
	lostSyncedBytes, err := wasSynced(file, end, syncedSize)
	if err != nil {
		return Extent{}, err
	}
	if lostSyncedBytes {
		return Extent{}, corrupt.At(path, end.offset, "a record that had been synced is damaged or gone")
	}
	return Extent{Intact: end.offset, Torn: file.Size() - end.offset}, nil
}

// visitRecords visits one record after another, and returns the first position at
// which there is no intact record.
func visitRecords(file vfs.Reader, at position, visit func(Record) error) (position, error) {
	in := readFrom(file, at.offset)
	for {
		r, err := readRecord(in, at, file.Size())
		if errors.Is(err, errNoRecord) {
			return at, nil
		}
		if err != nil {
			return position{}, err // The read has failed, so we do not know where the log ends.
		}
		if err := visit(r); err != nil {
			return position{}, err
		}
		at.offset += HeaderSize + int64(len(r.Payload))
	}
}

// readRecord reads the record at a position, which is where in stands. If no intact
// record is there, it returns errNoRecord. If a read fails, it returns that error.
func readRecord(in io.Reader, at position, fileSize int64) (Record, error) {
	bytesLeft := fileSize - at.offset
	if bytesLeft < HeaderSize {
		return Record{}, errNoRecord
	}
	h := make(header, HeaderSize)
	if _, err := io.ReadFull(in, h); err != nil {
		return Record{}, err
	}

	// We check the header before we use its length. A damaged length could make us
	// allocate gigabytes.
	if !h.isIntact(at) || HeaderSize+h.length() > bytesLeft {
		return Record{}, errNoRecord
	}
	payload := make([]byte, h.length())
	if _, err := io.ReadFull(in, payload); err != nil {
		return Record{}, err
	}
	if checksum(payload) != h.payloadCRC() {
		return Record{}, errNoRecord
	}
	return Record{Offset: at.offset, Header: h, Payload: payload}, nil
}

// readFrom returns a buffered reader of the file, from an offset to its end.
func readFrom(file vfs.Reader, offset int64) *bufio.Reader {
	rest := io.NewSectionReader(file, offset, file.Size()-offset)
	return bufio.NewReader(rest)
}
