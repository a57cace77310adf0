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
	return &handle{disk: d, path: path, file: file, size: int64(len(file.data))}
}

// Create implements vfs.FS.
func (d *Disk) Create(path string) (w vfs.Writer, err error) {
	err = d.do(Op{Create, path}, func() error {
		file := &node{}
		err := d.add(path, file)
		if err == nil {
			w = d.newHandle(path, file)
		}
		return err
	})
	return w, err
}

// Append implements vfs.FS.
func (d *Disk) Append(path string) (w vfs.Writer, err error) {
	err = d.openFile(path, func(h *handle) { w = h })
	return w, err
}

// Open implements vfs.FS.
func (d *Disk) Open(path string) (r vfs.Reader, err error) {
	err = d.openFile(path, func(h *handle) { r = h })
	return r, err
}

func (d *Disk) openFile(path string, opened func(*handle)) error {
	return d.do(Op{Open, path}, func() error {
		file, err := d.findFile(path)
		if err == nil {
			opened(d.newHandle(path, file))
		}
		return err
	})
}

func (h *handle) Size() int64 { return h.size }

func (h *handle) ReadAt(p []byte, offset int64) (n int, err error) {
	err = h.disk.do(Op{Read, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		if offset < 0 {
			return fs.ErrInvalid
		}
		n = copy(p, h.file.data[min(offset, int64(len(h.file.data))):])
		return nil
	})
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (h *handle) Write(p []byte) (n int, err error) {
	err = h.disk.doOrFail(Op{Write, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		n = h.disk.roomFor(len(p))
		h.file.data = append(h.file.data, p[:n]...)
		if n < len(p) {
			return ErrFull
		}
		return nil
	}, func(err error) {
		if errors.Is(err, ErrFull) { // a disk fills up in the middle of a write
			n = len(p) / 2
			h.file.data = append(h.file.data, p[:n]...)
		}
	})
	return n, err
}

func (h *handle) Sync() error {
	f := h.file
	return h.disk.doOrFail(Op{Sync, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		f.synced = len(f.data)
		return nil
	}, func(error) {
		// Linux gives up on pages it failed to write. They can still be read,
		// and no later Sync will try them again.
		f.dropped = append(f.dropped, span{f.synced, len(f.data)})
	})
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
	file.data = edit(slices.Clone(file.data))
	file.synced = len(file.data)
	file.dropped = nil
	return nil
}
