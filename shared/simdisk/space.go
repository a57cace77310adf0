package simdisk

// SetCapacity limits the bytes that all files together may hold. A write that
// does not fit lands as far as it can, and fails with ErrFull. Removing a file
// makes room. The limit outlasts a crash, and zero lifts it.
func (d *Disk) SetCapacity(bytes int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.capacity = bytes
}

// Used is the number of bytes in all files.
func (d *Disk) Used() int64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.root.size()
}

// roomFor says how many of n more bytes fit. The caller holds d.mu.
func (d *Disk) roomFor(n int) int {
	if d.capacity == 0 {
		return n
	}
	free := max(0, d.capacity-d.root.size())
	return int(min(int64(n), free))
}

func (n *node) size() int64 {
	size := int64(n.length())
	for _, child := range n.names {
		size += child.size()
	}
	return size
}
