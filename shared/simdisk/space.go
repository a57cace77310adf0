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
	return d.root.totalBytes()
}

// roomFor says how many of the wanted bytes fit. The caller holds d.mu.
func (d *Disk) roomFor(wanted int) int {
	if d.capacity == 0 {
		return wanted
	}
	free := max(0, d.capacity-d.root.totalBytes())
	return int(min(int64(wanted), free))
}

// totalBytes is the length of a file, or of all the files below a directory.
func (n *node) totalBytes() int64 {
	total := int64(n.length())
	for _, child := range n.names {
		total += child.totalBytes()
	}
	return total
}
