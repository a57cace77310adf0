package simdisk

import "fmt"

// Loss says what a power cut does to everything that was not synced. The zero
// Loss takes all of it.
type Loss struct {
	Data  DataLoss
	Names NameLoss
	Seed  uint64 // for the choices that Data and Names leave to chance
}

func (l Loss) String() string { return fmt.Sprintf("%v, %v", l.Data, l.Names) }

// DataLoss says what happens to a file's unsynced bytes.
type DataLoss int

// Every one of these has been seen on a real file system. The examples show
// what may be left of an unsynced "abcdef", with 0 for a zero byte.
const (
	DataLost      DataLoss = iota // none of the bytes landed
	DataKept                      // abcdef: all of them happened to land
	DataHalved                    // abc: the first half landed
	DataTorn                      // ab: some prefix landed, which is called a torn write
	DataZeroed                    // ab0000: the file grew, but from some point on it holds zeros
	DataGarbled                   // ab#?!%: the file grew, but from some point on it holds noise
	DataReordered                 // 00cd0f: later pieces landed and earlier ones did not
)

var dataLossWords = []string{
	DataLost:      "lost",
	DataKept:      "kept",
	DataHalved:    "cut in half",
	DataTorn:      "torn",
	DataZeroed:    "zero-filled",
	DataGarbled:   "garbled",
	DataReordered: "landed out of order",
}

func (l DataLoss) String() string { return "unsynced bytes " + dataLossWords[l] }

// NameLoss says what happens to unsynced creates, renames and removes.
type NameLoss int

// A directory's unsynced changes reach the disk in no particular order.
const (
	NamesLost     NameLoss = iota // none of the changes landed
	NamesKept                     // all of them landed
	NamesSome                     // each landed or not, at random
	NamesLastOnly                 // the newest overtook all the others
)

var nameLossWords = []string{
	NamesLost:     "lost",
	NamesKept:     "kept",
	NamesSome:     "partly kept",
	NamesLastOnly: "lost but for the newest",
}

func (l NameLoss) String() string { return "unsynced names " + nameLossWords[l] }
