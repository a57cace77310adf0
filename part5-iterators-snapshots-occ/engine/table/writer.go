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

// Meta is what is known of a table without opening it.
type Meta struct {
	Number            uint64
	Size              int64
	Smallest, Largest []byte // user keys
}

// Writer writes one table.
type Writer struct {
	file vfs.Writer
	out  *bufio.Writer // remembers its first error, which Finish reports
	meta Meta

	block  block.Builder
	last   keys.Internal
	index  []byte
	hashes []uint64
}

// NewWriter starts table number in an empty file, which Finish will close.
func NewWriter(file vfs.Writer, number uint64) *Writer {
	return &Writer{file: file, out: bufio.NewWriterSize(file, 64<<10), meta: Meta{Number: number}}
}

// Add appends an entry, which must sort after all earlier ones.
func (w *Writer) Add(key keys.Internal, value []byte) {
	if w.meta.Smallest == nil {
		w.meta.Smallest = bytes.Clone(key.User)
	}
	w.last = keys.Internal{User: append(w.last.User[:0], key.User...), Trailer: key.Trailer}
	w.hashes = append(w.hashes, bloom.Hash(key.User))
	w.block.Add(key, value)
	if w.block.Size() >= blockSize {
		w.finishBlock()
	}
}

// EndsWith reports whether the last entry added was a version of this key.
func (w *Writer) EndsWith(user []byte) bool { return bytes.Equal(w.last.User, user) }

// Size is the length of the entries added so far.
func (w *Writer) Size() int64 { return w.meta.Size + int64(w.block.Size()) }

// Finish completes the table, syncs it and closes it.
func (w *Writer) Finish() (*Meta, error) {
	if w.block.Size() > 0 {
		w.finishBlock()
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

func (w *Writer) finishBlock() {
	s := w.writePiece(w.block.Finish())
	w.index = appendIndexEntry(w.index, w.last, s.to-s.from)
}

func (w *Writer) writePiece(data []byte) span {
	data = binary.LittleEndian.AppendUint32(data, checksum(data))
	_, _ = w.out.Write(data)
	w.meta.Size += int64(len(data))
	return span{w.meta.Size - int64(len(data)), w.meta.Size}
}
