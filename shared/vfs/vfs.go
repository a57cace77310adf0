// Package vfs is the one door between an engine and its disk.
//
// An engine that called package os could only be tested against a power cut
// by cutting the power. Behind this interface a test can put package simdisk
// instead, which forgets whatever a real disk is allowed to forget.
//
// A disk makes two promises, and no others:
//
//   - The bytes of a file survive a power cut once Writer.Sync has returned.
//   - A file's name (its creation, renaming or removal) survives once
//     FS.SyncDir has returned for its directory.
//
// No byte that a Writer has written is ever overwritten.
package vfs

import (
	"errors"
	"io"
)

// ErrLocked is returned by FS.Lock when the lock is already taken.
var ErrLocked = errors.New("already locked")

// FS is a file system. It is safe for concurrent use. Its errors match
// fs.ErrNotExist and fs.ErrExist where those apply.
type FS interface {
	// Create makes a new, empty file. It fails if the name is taken.
	Create(path string) (Writer, error)
	// Append opens an existing file for writing at its end, after any
	// preallocated zeros. A file must not have two Writers at once.
	Append(path string) (Writer, error)
	// Open opens a file for reading.
	Open(path string) (Reader, error)
	// Rename gives a closed file another name in the same directory,
	// replacing any closed file of that name in one step.
	Rename(from, to string) error
	// Remove deletes a closed file.
	Remove(path string) error

	// Mkdir makes a directory inside an existing one.
	Mkdir(path string) error
	// List returns the names in a directory, sorted.
	List(dir string) ([]string, error)
	// SyncDir makes the names in a directory durable.
	SyncDir(dir string) error

	// Lock creates the file if need be and locks it against this process and
	// all others, until the result is closed or the process dies.
	Lock(path string) (io.Closer, error)
}

// SharedLocker is an FS that can let in several readers at once. An FS need not
// be one: a reader then takes the same lock as a writer.
type SharedLocker interface {
	// LockShared keeps Lock out, but not another LockShared. It creates
	// nothing, so it works on a disk that cannot be written to.
	LockShared(path string) (io.Closer, error)
}

// Writer adds bytes to the end of a file.
type Writer interface {
	io.WriteCloser
	// Sync makes the bytes written so far durable, as fsync does. If it fails
	// they may never become durable, whatever a later Sync reports.
	Sync() error
}

// Preallocator is a Writer that can lengthen its file ahead of time. A Writer
// need not be one: its syncs are then slower, and just as safe.
//
//	Write("abc")      abc
//	Preallocate(8)    abc00000
//	Write("de")       abcde000
//	Trim()            abcde
//
// After a power cut, the file may have any length from the shortest to the
// longest that it had since the last Sync. Zeros that were not synced are like
// any other unsynced bytes: they may come back as noise.
type Preallocator interface {
	Writer
	// Preallocate adds zeros to the file until it has size bytes. Write goes
	// on from where it was, over the zeros.
	Preallocate(size int64) error
	// Trim cuts off the zeros that Write has not reached.
	Trim() error
}

// Reader reads a file. ReadAt is safe for concurrent use.
type Reader interface {
	io.ReaderAt
	io.Closer
	// Size is the length the file had when it was opened.
	Size() int64
}

// ReadFile returns the whole content of a file.
func ReadFile(fsys FS, path string) ([]byte, error) {
	file, err := fsys.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	data := make([]byte, file.Size())
	fromStart := io.NewSectionReader(file, 0, file.Size())
	_, err = io.ReadFull(fromStart, data)
	return data, err
}
