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
	"sync"

	"example.com/terrace/shared/vfs"
)

// These are the ways in which the simulated disk says no.
var (
	ErrPowerOff = errors.New("the power is off")
	ErrIO       = errors.New("input/output error")
	ErrFull     = errors.New("no space left on device")
	ErrBusy     = errors.New("file is open")

	errNotDir = errors.New("not a directory")
	errIsDir  = errors.New("is a directory")
)

// Disk is a simulated disk. It is safe for concurrent use.
type Disk struct {
	mu         sync.Mutex // guards the fields below, and every node and handle
	root       *node
	hook       Hook
	openFiles  int // files and locks not yet closed
	poweredOff bool
	capacity   int64 // the most bytes that its files may hold; zero is no limit
}

var (
	_ vfs.FS           = (*Disk)(nil)
	_ vfs.SharedLocker = (*Disk)(nil)
)

// New returns an empty disk.
func New() *Disk { return &Disk{root: newDir()} }

// OpenFiles counts the files and locks that have not been closed.
func (d *Disk) OpenFiles() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.openFiles
}

// do runs one operation: it asks the hook, then acts under the disk's mutex.
func (d *Disk) do(op Op, act func() error) error {
	leaveNoMark := func(error) {}
	return d.doOrFail(op, act, leaveNoMark)
}

// doOrFail is do for an operation that changes the disk even when it fails. If
// the hook injects a fault, onFault runs in place of act.
func (d *Disk) doOrFail(op Op, act func() error, onFault func(error)) error {
	err := d.askHook(op)

	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.poweredOff:
		err = ErrPowerOff
	case errors.Is(err, ErrIgnore):
		err = nil
	case err != nil:
		onFault(err)
	default:
		err = act()
	}

	if err != nil {
		return &fs.PathError{Op: string(op.Kind), Path: op.Path, Err: err}
	}
	return nil
}
