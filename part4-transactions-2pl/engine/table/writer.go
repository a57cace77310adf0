package table

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"

	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/bloom"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/shared/vfs"
)

// Meta is what is known of a table without opening it.
type Meta struct {
	Number            uint64
	Size              int64
	Smallest, Largest []byte // user keys
	LargeEntries      uint64 // how many it has; see large.go

	// Garbage is about how many bytes would be freed if the table were compacted
	// all the way down: its tombstones, and the older versions that it hides.
	Garbage int64
}

// Writer writes one table.
type Writer struct {
	file vfs.Writer
	out  *bufio.Writer // remembers its first error, which Finish reports
	meta Meta

	block  block.Builder
	last   keys.Internal
	large  bool // the last entry is a large one
	index  []byte
	hashes []uint64
}

// NewWriter starts table number in an empty file, which Finish will close.
func NewWriter(file vfs.Writer, number uint64) *Writer {
	return &Writer{file: file, out: bufio.NewWriterSize(file, 64<<10), meta: Meta{Number: number}}
}

// Add appends an entry, which must sort after all earlier ones.
func (w *Writer) Add(key keys.Internal, value []byte) {
	large := IsLarge(key, value)
	if w.meta.Smallest == nil {
		w.meta.Smallest = bytes.Clone(key.User)
	} else {
		w.maybeEndBlock(key, large)
	}
	w.large = large
	if large {
		w.meta.LargeEntries++
	}
	w.last = keys.Internal{User: append(w.last.User[:0], key.User...), Trailer: key.Trailer}
	w.hashes = append(w.hashes, bloom.Hash(key.User))
	w.block.Add(key, value)
}

// maybeEndBlock ends the current block if the next entry should not join it.
func (w *Writer) maybeEndBlock(next keys.Internal, nextIsLarge bool) {
	switch {
	case w.large:
		w.finishBlock(w.last)
	case nextIsLarge:
		w.finishBlock(separator(w.last, next))
	case w.block.Size() >= blockSize:
		// Long keys that differ only at their ends have long separators. Their
		// blocks grow, so that the index stays a small part of the table.
		limit := separator(w.last, next)
		if w.block.Size() >= blockToKeyRatio*len(limit.User) {
			w.finishBlock(limit)
		}
	}
}

// Size is the length of the entries added so far.
func (w *Writer) Size() int64 { return w.meta.Size + int64(w.block.Size()) }

// Finish completes the table, syncs it and closes it.
func (w *Writer) Finish() (*Meta, error) {
	if w.block.Size() > 0 {
		w.finishBlock(w.last)
	}
	filter := w.writePiece(bloom.New(w.hashes))
	index := w.writePiece(w.index)
	w.writePiece(encodeFooter(filter, index))

	err := w.out.Flush()
	if err == nil {
		err = w.file.Sync()
	}
	meta := w.meta // a copy, which does not keep the writer's buffers alive
	meta.Largest = w.last.User
	return &meta, errors.Join(err, w.file.Close())
}

func (w *Writer) finishBlock(limit keys.Internal) {
	s := w.writePiece(w.block.Finish())
	w.index = appendIndexEntry(w.index, indexEntry{limit: limit, large: w.large, span: s})
}

func (w *Writer) writePiece(data []byte) span {
	data = binary.LittleEndian.AppendUint32(data, checksum(data))
	_, _ = w.out.Write(data)
	w.meta.Size += int64(len(data))
	return span{w.meta.Size - int64(len(data)), w.meta.Size}
}
