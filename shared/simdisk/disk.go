// Package simdisk is a disk in memory that can lose power or fail.
//
// Like a real one it has two layers. Reads see everything that was written,
// as they would in the operating system's cache. Underneath, it remembers
// which bytes and names were synced, and after a power cut only those are
// certain:
//
//	disk := simdisk.New()
//	db, _ := engine.Open("db", &engine.Options{FS: disk})
//	db.Put(key, value)
//	disk = disk.Crash(simdisk.Loss{}) // what the machine finds on rebooting
//
// It is as strict as the strictest system the course runs on: as on Windows,
// an open file cannot be removed, renamed or replaced.
package simdisk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"example.com/terrace/shared/vfs"
)

// The ways in which the simulated disk says no.
var (
	ErrPowerOff = errors.New("the power is off")
	ErrIO       = errors.New("input/output error")
	ErrFull     = errors.New("no space left on device")
	ErrBusy     = errors.New("file is open")
	errNotDir   = errors.New("not a directory")
	errIsDir    = errors.New("is a directory")
)

// Disk is a simulated disk. It is safe for concurrent use.
type Disk struct {
	mu   sync.Mutex
	root *node
	hook Hook
	open int // files and locks not yet closed
	off  bool

	capacity int64 // the most bytes that its files may hold; zero is no limit
}

var (
	_ vfs.FS           = (*Disk)(nil)
	_ vfs.SharedLocker = (*Disk)(nil)
)

// A node is a file or, if names is not nil, a directory.
type node struct {
	data    []byte
	synced  int    // data[:synced] has been through a Sync
	dropped []span // the parts of data for which a Sync failed
	handles int

	// A preallocated file is longer than its data, and the rest reads as zeros.
	preallocated int // the length that Preallocate asked for, or zero
	syncedLength int // the file's length, zeros included, at the last Sync

	// A directory is locked by one writer, or by any number of readers.
	locked  bool
	readers int

	names   map[string]*node // what a running program sees
	durable map[string]*node // the names as of the last SyncDir
	pending []change         // what has happened to them since
}

type span struct{ from, to int }

// A change is one create, rename or remove. One name goes and another appears,
// and a power cut keeps both halves or neither. A create has no from, and a
// remove has no to.
type change struct {
	from, to string
	node     *node
}

func (c change) applyTo(names map[string]*node) {
	delete(names, c.from)
	if c.to != "" {
		names[c.to] = c.node
	}
}

func (dir *node) record(c change) {
	c.applyTo(dir.names)
	dir.pending = append(dir.pending, c)
}

func newDir() *node {
	return &node{names: map[string]*node{}, durable: map[string]*node{}}
}

// New returns an empty disk.
func New() *Disk { return &Disk{root: newDir()} }

// OpenFiles counts the files and locks that have not been closed.
func (d *Disk) OpenFiles() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.open
}

// do runs one operation: it asks the hook, then acts under the disk's mutex.
func (d *Disk) do(op Op, act func() error) error {
	return d.doOrFail(op, act, func(error) {})
}

// doOrFail is do for operations that leave a mark even when they fail.
func (d *Disk) doOrFail(op Op, act func() error, fail func(error)) error {
	err := d.ask(op)
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.off:
		err = ErrPowerOff
	case errors.Is(err, ErrIgnore):
		err = nil
	case err != nil:
		fail(err)
	default:
		err = act()
	}
	if err != nil {
		return &fs.PathError{Op: string(op.Kind), Path: op.Path, Err: err}
	}
	return nil
}

// find returns the node at path. Absolute and relative paths share one root.
func (d *Disk) find(path string) (*node, error) {
	n := d.root
	for name := range strings.SplitSeq(filepath.ToSlash(filepath.Clean(path)), "/") {
		if name == "" || name == "." {
			continue
		}
		if n.names == nil {
			return nil, errNotDir
		}
		n = n.names[name]
		if n == nil {
			return nil, fs.ErrNotExist
		}
	}
	return n, nil
}

func (d *Disk) findDir(path string) (*node, error) {
	n, err := d.find(path)
	if err == nil && n.names == nil {
		return nil, errNotDir
	}
	return n, err
}

func (d *Disk) findFile(path string) (*node, error) {
	n, err := d.find(path)
	if err == nil && n.names != nil {
		return nil, errIsDir
	}
	return n, err
}
