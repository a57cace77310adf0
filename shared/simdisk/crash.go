package simdisk

import (
	"fmt"
	"hash/crc64"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
)

// Loss says what a power cut does to everything that was not synced. The zero
// Loss takes all of it.
type Loss struct {
	Data  DataLoss
	Names NameLoss
	Seed  uint64 // for the choices that Data and Names leave to chance
}

func (l Loss) String() string { return fmt.Sprintf("%v, %v", l.Data, l.Names) }

// DataLoss is the fate of a file's unsynced bytes.
type DataLoss int

// Every one of these has been seen on a real file system.
const (
	DataLost      DataLoss = iota
	DataKept               // all of them happened to land
	DataHalved             // the first half landed
	DataTorn               // some prefix landed
	DataZeroed             // the file grew, but from some point on it holds zeros
	DataGarbled            // the file grew, but from some point on it holds noise
	DataReordered          // later pieces landed and earlier ones did not
)

func (l DataLoss) String() string {
	fates := []string{"lost", "kept", "cut in half", "torn", "zero-filled", "garbled", "landed out of order"}
	return "unsynced bytes " + fates[l]
}

// NameLoss is the fate of unsynced creates, renames and removes.
type NameLoss int

// A directory's unsynced changes reach the disk in no particular order.
const (
	NamesLost     NameLoss = iota
	NamesKept              // all of them
	NamesSome              // each by the toss of a coin
	NamesLastOnly          // the newest overtook all the others
)

func (l NameLoss) String() string {
	fates := []string{"lost", "kept", "partly kept", "lost but for the newest"}
	return "unsynced names " + fates[l]
}

// Crash cuts the power and returns the disk as the machine finds it on
// rebooting. Every later operation on d fails with ErrPowerOff.
func (d *Disk) Crash(loss Loss) *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.off = true
	return d.image(loss)
}

// AfterCrash returns what Crash would, but leaves d running.
func (d *Disk) AfterCrash(loss Loss) *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.image(loss)
}

func (d *Disk) image(loss Loss) *Disk {
	c := powerCut{loss, rand.New(rand.NewPCG(loss.Seed, 0))}
	return &Disk{root: c.dir(d.root), capacity: d.capacity}
}

var crcTable = crc64.MakeTable(crc64.ECMA)

// Fingerprint is the same for two disks that show the same names and bytes.
func (d *Disk) Fingerprint() uint64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	h := crc64.New(crcTable)
	d.root.describe(h)
	return h.Sum64()
}

func (n *node) describe(w io.Writer) {
	fmt.Fprint(w, len(n.names), n.length(), ":")
	_, _ = w.Write(n.content())
	for _, name := range slices.Sorted(maps.Keys(n.names)) {
		fmt.Fprint(w, name, "/")
		n.names[name].describe(w)
	}
}

// A powerCut works out what is left of each directory and file.
type powerCut struct {
	Loss
	rand *rand.Rand
}

func (c powerCut) dir(old *node) *node {
	names := maps.Clone(old.durable)
	for i, change := range old.pending {
		isNewest := i == len(old.pending)-1
		if c.keepsChange(isNewest) {
			change.applyTo(names)
		}
	}

	for _, name := range slices.Sorted(maps.Keys(names)) { // sorted, so that a seed repeats
		child := names[name]
		if child.names != nil {
			names[name] = c.dir(child)
		} else {
			names[name] = c.file(child)
		}
	}
	return &node{names: names, durable: maps.Clone(names)}
}

// keepsChange decides whether an unsynced change to a directory reached the disk.
func (c powerCut) keepsChange(isNewest bool) bool {
	switch c.Names {
	case NamesKept:
		return true
	case NamesSome:
		return c.rand.IntN(2) == 0
	case NamesLastOnly:
		return isNewest
	default:
		return false
	}
}

func (c powerCut) file(old *node) *node {
	data := c.survivingData(old)
	data = c.withSurvivingZeros(data, old)
	return &node{data: data, synced: len(data), syncedLength: len(data)}
}

// survivingData is what is left of the bytes that were written to a file.
func (c powerCut) survivingData(old *node) []byte {
	allSynced := old.synced == len(old.data) && len(old.dropped) == 0
	if allSynced || c.Data == DataKept {
		return slices.Clip(old.data) // bytes never change in place, so they can be shared
	}

	data := slices.Clone(old.data)
	for _, s := range old.dropped {
		if s.to <= old.synced {
			clear(data[s.from:s.to])
		}
	}
	tailLength := c.damage(data[old.synced:])
	return data[:old.synced+tailLength]
}

// withSurvivingZeros adds the zeros of a preallocated file. Zeros that were
// synced are still there wherever a later write was lost. An unsynced
// Preallocate or Trim may have landed or not.
func (c powerCut) withSurvivingZeros(data []byte, old *node) []byte {
	if old.unusedZeros() == 0 && old.syncedLength <= len(data) {
		return data
	}
	newLengthLanded := c.Data == DataKept
	if c.Data != DataKept && c.Data != DataLost {
		newLengthLanded = c.rand.IntN(2) == 0
	}
	if !newLengthLanded {
		return padded(data, old.syncedLength)
	}

	known := max(len(data), old.syncedLength)
	data = padded(data, old.length())
	if c.Data == DataGarbled && known < len(data) {
		c.garble(data[known:]) // the file grew, but the zeros never arrived
	}
	return data
}

func (c powerCut) garble(data []byte) {
	for i := range data {
		data[i] = byte(c.rand.Uint32())
	}
}

// damage spoils an unsynced tail in place and returns its new length.
func (c powerCut) damage(tail []byte) int {
	if len(tail) == 0 {
		return 0
	}
	at := c.rand.IntN(len(tail))
	switch c.Data {
	case DataLost:
		return 0
	case DataHalved:
		return len(tail) / 2
	case DataTorn:
		return at
	case DataZeroed:
		clear(tail[at:])
	case DataGarbled:
		c.garble(tail[at:])
	case DataReordered:
		// Pieces are far smaller than real sectors, so that small tests
		// meet the holes that only large files would have.
		for piece := range slices.Chunk(tail, 1+at/4) {
			if c.rand.IntN(3) == 0 {
				clear(piece)
			}
		}
	}
	return len(tail)
}
