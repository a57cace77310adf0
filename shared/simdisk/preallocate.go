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

// resize adds or removes zeros at the end of the file. The new length is not durable yet.
func (n *node) resize(length int) {
	n.preallocated = length
	n.resizes = append(n.resizes, length)
}

// lengthsSinceSync lists the file's length at the last Sync, after each resize, and now.
func (n *node) lengthsSinceSync() []int {
	lengths := []int{n.syncedLength}
	lengths = append(lengths, n.resizes...)
	return append(lengths, n.length())
}

// skipZeros turns the unused zeros into data, so that a new writer starts after them.
func (n *node) skipZeros() {
	wasSynced := n.synced == len(n.data)
	n.data = n.content()
	if wasSynced {
		// Zeros that the file has had ever since the last Sync stay durable.
		n.synced = slices.Min(n.lengthsSinceSync())
	}
}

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
		if added > 0 {
			h.file.resize(h.file.length() + added)
		}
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
		if h.file.unusedZeros() > 0 {
			h.file.resize(len(h.file.data))
		}
		return nil
	})
}
