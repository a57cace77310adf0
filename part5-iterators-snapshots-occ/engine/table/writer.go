package table

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/bloom"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/vfs"
)

const (
	// A block normally ends with the entry that takes it past blockSize. We keep
	// blockSize a little under 4 KiB, so that most finished blocks fit in 4 KiB.
	blockSize = 3900

	// The index stays in memory, and has a key for each block. So a block with a very long
	// key goes on past blockSize, until it is blockToKeyRatio times as long as that key.
	blockToKeyRatio = 16

	writeBufferSize = 64 << 10
)

// Writer writes one table.
type Writer struct {
	file vfs.Writer
	out  *bufio.Writer
	meta Meta // meta.Size counts the sections written so far

	block       block.Builder
	lastKey     keys.Internal
	lastIsLarge bool

	index     []byte   // the encoded index entries of the finished blocks
	keyHashes []uint64 // for the Bloom filter
}

// NewWriter starts a table in an empty file. Finish will close the file.
func NewWriter(file vfs.Writer, number uint64) *Writer {
	return &Writer{
		file: file,
		out:  bufio.NewWriterSize(file, writeBufferSize),
		meta: Meta{Number: number},
	}
}

// Add appends an entry, which must sort after all earlier ones. The caller may reuse
// the bytes of the key and the value afterwards. If a write to the file fails, Finish
// reports it.
func (w *Writer) Add(key keys.Internal, value []byte) {
	isLarge := IsLarge(key, value)
	isFirst := w.meta.Smallest == nil
	if isFirst {
		w.meta.Smallest = bytes.Clone(key.User)
	} else {
		w.maybeFinishBlock(key, isLarge)
	}

	w.block.Add(key, value)
	w.keyHashes = append(w.keyHashes, bloom.Hash(key.User))
	if isLarge {
		w.meta.LargeEntries++
	}

	// We copy the key, because the caller may reuse its bytes.
	w.lastKey.User = append(w.lastKey.User[:0], key.User...)
	w.lastKey.Trailer = key.Trailer
	w.lastIsLarge = isLarge
}

// maybeFinishBlock finishes the current block if the next entry should not join it.
func (w *Writer) maybeFinishBlock(next keys.Internal, nextIsLarge bool) {
	switch {
	case w.lastIsLarge:
		// A large entry is alone in its block, and the index has its exact key.
		w.finishBlock(w.lastKey)
	case nextIsLarge:
		w.finishBlock(separator(w.lastKey, next))
	case w.block.Size() >= blockSize:
		// Long keys that differ only at their ends have long separators. We let their
		// blocks grow, so that the index stays a small part of the table.
		limit := separator(w.lastKey, next)
		if w.block.Size() >= blockToKeyRatio*len(limit.User) {
			w.finishBlock(limit)
		}
	}
}

// finishBlock writes the current block, and notes it in the index.
func (w *Writer) finishBlock(limit keys.Internal) {
	written := w.writeSection(w.block.Finish())
	entry := indexEntry{limit: limit, large: w.lastIsLarge, span: written}
	w.index = appendIndexEntry(w.index, entry)
}

// writeSection writes data and its checksum, and returns where they lie.
func (w *Writer) writeSection(data []byte) span {
	section := binary.LittleEndian.AppendUint32(data, checksum(data))

	// A bufio.Writer remembers its first error, so we get that from Flush.
	_, _ = w.out.Write(section)

	start := w.meta.Size
	w.meta.Size += int64(len(section))
	return span{start: start, end: w.meta.Size}
}

// Size is the length of the finished blocks, and of the entries in the current one.
func (w *Writer) Size() int64 {
	return w.meta.Size + int64(w.block.Size())
}

// EndsWith reports whether the last entry added was a version of this user key.
func (w *Writer) EndsWith(user []byte) bool {
	return bytes.Equal(w.lastKey.User, user)
}

// Finish completes the table, syncs it and closes it. It closes the file even if
// something has failed.
func (w *Writer) Finish() (*Meta, error) {
	if w.block.Size() > 0 {
		w.finishBlock(w.lastKey)
	}
	var f footer
	f.filter = w.writeSection(bloom.New(w.keyHashes))
	f.index = w.writeSection(w.index)
	w.writeSection(f.encode())

	err := w.out.Flush()
	if err == nil {
		err = w.file.Sync()
	}
	closeErr := w.file.Close()

	// We return a copy. A pointer into w would keep all of w's buffers in memory.
	meta := w.meta
	meta.Largest = w.lastKey.User
	return &meta, errors.Join(err, closeErr)
}
