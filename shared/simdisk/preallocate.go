package simdisk

import (
	"io/fs"
	"slices"

	"example.com/terrace/shared/vfs"
)

var _ vfs.Preallocator = (*handle)(nil)

// length is the length of a file, preallocated zeros included.
func (n *node) length() int { return max(len(n.data), n.preallocated) }

// unusedZeros is how many preallocated zeros no write has reached yet.
func (n *node) unusedZeros() int { return n.length() - len(n.data) }

// content is all that a reader of the file sees. The caller must not change it.
func (n *node) content() []byte { return padded(n.data, n.length()) }

// padded returns data with zeros after it, if it is shorter than length.
func padded(data []byte, length int) []byte {
	missing := max(0, length-len(data))
	zeros := make([]byte, missing)
	return append(slices.Clip(data), zeros...) // Clip keeps append from writing into a shared array
}

// Preallocate implements vfs.Preallocator. On a full disk it adds the zeros that fit.
func (h *handle) Preallocate(size int64) error {
	return h.disk.do(Op{Preallocate, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		wanted := max(0, int(size)-h.file.length())
		added := h.disk.roomFor(wanted)
		h.file.preallocated = h.file.length() + added
		if added < wanted {
			return ErrFull
		}
		return nil
	})
}

// Trim implements vfs.Preallocator.
func (h *handle) Trim() error {
	return h.disk.do(Op{Trim, h.path}, func() error {
		if h.closed {
			return fs.ErrClosed
		}
		h.file.preallocated = 0
		return nil
	})
}
