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
	return "unsynced bytes " + [...]string{"lost", "kept", "cut in half", "torn", "zero-filled", "garbled", "landed out of order"}[l]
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
	return "unsynced names " + [...]string{"lost", "kept", "partly kept", "lost but for the newest"}[l]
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
	c := cut{loss, rand.New(rand.NewPCG(loss.Seed, 0))}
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
	fmt.Fprint(w, len(n.names), len(n.data), ":")
	_, _ = w.Write(n.data)
	for _, name := range slices.Sorted(maps.Keys(n.names)) {
		fmt.Fprint(w, name, "/")
		n.names[name].describe(w)
	}
}

// A cut works out what one power cut leaves of each directory and file.
type cut struct {
	Loss
	rand *rand.Rand
}

func (c cut) dir(old *node) *node {
	names := maps.Clone(old.durable)
	for i, change := range old.pending {
		if c.Names == NamesKept ||
			c.Names == NamesSome && c.rand.IntN(2) == 0 ||
			c.Names == NamesLastOnly && i == len(old.pending)-1 {
			change.applyTo(names)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) { // sorted, so that a seed repeats
		if n := names[name]; n.names != nil {
			names[name] = c.dir(n)
		} else {
			names[name] = c.file(n)
		}
	}
	return &node{names: names, durable: maps.Clone(names)}
}

func (c cut) file(old *node) *node {
	data := slices.Clip(old.data) // bytes never change in place, so they can be shared
	if c.Data != DataKept && (old.synced < len(data) || len(old.dropped) > 0) {
		data = slices.Clone(data)
		for _, s := range old.dropped {
			if s.to <= old.synced {
				clear(data[s.from:s.to])
			}
		}
		data = data[:old.synced+c.damage(data[old.synced:])]
	}
	return &node{data: data, synced: len(data)}
}

// damage spoils an unsynced tail in place and returns its new length.
func (c cut) damage(tail []byte) int {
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
		for i := at; i < len(tail); i++ {
			tail[i] = byte(c.rand.Uint32())
		}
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
