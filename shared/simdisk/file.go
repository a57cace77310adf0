package simdisk

import (
	"errors"
	"io"
	"io/fs"

	"example.com/terrace/shared/vfs"
)

// A handle is an open file, or a lock on a directory.
type handle struct {
	disk   *Disk
	path   string
	file   *node
	size   int64  // the length that the file had when it was opened
	unlock func() // set if the handle stands for a lock
	closed bool
}

func (d *Disk) newHandle(path string, file *node) *handle {
	d.openFiles++
	file.handles++
	return &handle{disk: d, path: path, file: file, size: int64(file.length())}
}

// Create implements vfs.FS.
func (d *Disk) Create(path string) (vfs.Writer, error) {
	var writer vfs.Writer
	err := d.do(Op{Create, path}, func() error {
		file := &node{}
		if err := d.add(path, file); err != nil {
			return err
		}
		writer = d.newHandle(path, file)
		return nil
	})
	return writer, err
}

// Append implements vfs.FS.
func (d *Disk) Append(path string) (vfs.Writer, error) {
	var writer vfs.Writer
	err := d.do(Op{Open, path}, func() error {
		file, err := d.findFile(path)
		if err != nil {
			return err
		}
		file.skipZeros()
		writer = d.newHandle(path, file)
		return nil
	})
	return writer, err
}

// Open implements vfs.FS.
func (d *Disk) Open(path string) (vfs.Reader, error) {
	var reader vfs.Reader
	err := d.do(Op{Open, path}, func() error {
		file, err := d.findFile(path)
		if err != nil {
			return err
		}
		reader = d.newHandle(path, file)
		return nil
	})
	return reader, err
}

func (h *handle) Size() int64 { return h.size }

func (h *handle) ReadAt(p []byte, offset int64) (int, error) {
	read := 0
	err := h.disk.do(Op{Read, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		if offset < 0 {
			return fs.ErrInvalid
		}
		read = h.file.readAt(p, offset)
		return nil
	})

	if err == nil && read < len(p) {
		err = io.EOF
	}
	return read, err
}

// readAt fills as much of p as the file has bytes for, and says how much that is.
func (n *node) readAt(p []byte, offset int64) int {
	available := max(0, int64(n.length())-offset)
	if int64(len(p)) > available {
		p = p[:available]
	}

	clear(p) // whatever lies beyond the data is zeros
	if offset < int64(len(n.data)) {
		copy(p, n.data[offset:])
	}
	return len(p)
}

// Write adds p to the file, or as much of p as the disk has room for.
func (h *handle) Write(p []byte) (int, error) {
	file := h.file
	written := 0
	write := func() error {
		if h.closed {
			return fs.ErrClosed
		}
		overZeros := min(len(p), file.unusedZeros()) // these bytes have their room already
		written = overZeros + h.disk.roomFor(len(p)-overZeros)
		file.data = append(file.data, p[:written]...)
		if written < len(p) {
			return ErrFull
		}
		return nil
	}
	onFault := func(err error) {
		if errors.Is(err, ErrFull) && !h.closed { // a disk fills up in the middle of a write
			written = len(p) / 2
			file.data = append(file.data, p[:written]...)
		}
	}

	err := h.disk.doOrFail(Op{Write, h.path}, write, onFault)
	return written, err
}

// Sync is the simulated fsync.
func (h *handle) Sync() error {
	file := h.file
	sync := func() error {
		if h.closed {
			return fs.ErrClosed
		}
		file.markSynced()
		return nil
	}
	onFault := func(error) {
		if h.closed {
			return
		}
		// Linux gives up on pages it failed to write. They can still be read,
		// and no later Sync will try them again.
		unsynced := span{from: file.synced, to: len(file.data)}
		file.failedSyncs = append(file.failedSyncs, unsynced)
	}

	return h.disk.doOrFail(Op{Sync, h.path}, sync, onFault)
}

// Close lets go of the file even when it reports an error, as close(2) does.
func (h *handle) Close() error {
	doNothing := func() error { return nil }
	fault := h.disk.do(Op{Close, h.path}, doNothing)

	h.disk.mu.Lock()
	defer h.disk.mu.Unlock()
	if h.closed {
		return &fs.PathError{Op: string(Close), Path: h.path, Err: fs.ErrClosed}
	}
	h.closed = true
	h.disk.openFiles--
	h.file.handles--
	if h.unlock != nil {
		h.unlock()
	}
	return fault
}
