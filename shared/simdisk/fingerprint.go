package simdisk

import (
	"fmt"
	"hash"
	"hash/crc64"
)

var crcTable = crc64.MakeTable(crc64.ECMA)

// Fingerprint is the same for two disks that show the same names and bytes.
func (d *Disk) Fingerprint() uint64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	sum := crc64.New(crcTable)
	d.root.addTo(sum)
	return sum.Sum64()
}

// addTo feeds a node, and everything below it, to a hash. The two sizes come
// first, so that a file's bytes cannot be mistaken for the next name.
func (n *node) addTo(sum hash.Hash) {
	fmt.Fprintf(sum, "%d %d:", len(n.names), n.length())
	sum.Write(n.content())
	for _, name := range sortedNames(n.names) {
		fmt.Fprintf(sum, "%s/", name)
		n.names[name].addTo(sum)
	}
}
