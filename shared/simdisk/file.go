package simdisk

import (
	"errors"
	"io"
	"io/fs"
	"slices"

	"example.com/terrace/shared/vfs"
)

// A handle is an open file.
type handle struct {
	disk   *Disk
	path   string
	file   *node
	size   int64
	unlock func() // set if the handle stands for a lock
	closed bool
}

func (d *Disk) newHandle(path string, file *node) *handle {
	d.open++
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
		file.data = file.content() // a new writer starts after any zeros that the last one left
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
	p = p[:min(int64(len(p)), available)]
	clear(p) // whatever lies beyond the data is zeros
	if offset < int64(len(n.data)) {
		copy(p, n.data[offset:])
	}
	return len(p)
}

func (h *handle) Write(p []byte) (int, error) {
	written := 0
	write := func() error {
		if h.closed {
			return fs.ErrClosed
		}
		overZeros := min(len(p), h.file.unusedZeros()) // these bytes have their room already
		written = overZeros + h.disk.roomFor(len(p)-overZeros)
		h.file.data = append(h.file.data, p[:written]...)
		if written < len(p) {
			return ErrFull
		}
		return nil
	}
	fail := func(err error) {
		if errors.Is(err, ErrFull) { // a disk fills up in the middle of a write
			written = len(p) / 2
			h.file.data = append(h.file.data, p[:written]...)
		}
	}
	err := h.disk.doOrFail(Op{Write, h.path}, write, fail)
	return written, err
}

func (h *handle) Sync() error {
	file := h.file
	sync := func() error {
		if h.closed {
			return fs.ErrClosed
		}
		file.synced = len(file.data)
		file.syncedLength = file.length()
		return nil
	}
	fail := func(error) {
		// Linux gives up on pages it failed to write. They can still be read,
		// and no later Sync will try them again.
		file.dropped = append(file.dropped, span{file.synced, len(file.data)})
	}
	return h.disk.doOrFail(Op{Sync, h.path}, sync, fail)
}

// Close lets go of the file even when it reports an error, as close(2) does.
func (h *handle) Close() error {
	err := h.disk.do(Op{Close, h.path}, func() error { return nil })
	h.disk.mu.Lock()
	defer h.disk.mu.Unlock()
	if h.closed {
		return &fs.PathError{Op: "close", Path: h.path, Err: fs.ErrClosed}
	}
	h.closed = true
	h.disk.open--
	h.file.handles--
	if h.unlock != nil {
		h.unlock()
	}
	return err
}

// Edit replaces a file's bytes behind the program's back, as failing hardware
// would. The function gets a copy that it may change; its result is durable.
func (d *Disk) Edit(path string, edit func(data []byte) []byte) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	file, err := d.findFile(path)
	if err != nil {
		return &fs.PathError{Op: "edit", Path: path, Err: err}
	}
	file.data = edit(slices.Clone(file.content()))
	file.preallocated = 0
	file.synced = len(file.data)
	file.syncedLength = len(file.data)
	file.dropped = nil
	return nil
}
