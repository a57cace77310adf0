// Package state keeps the STATE file, which says what a directory holds.
//
// It is a line of JSON, then that line's CRC-32 in hexadecimal:
//
//	{"format":2,"part":1,"synced":{"000001.wal":52}}
//	84b804bb
//
// STATE is written before any other data and only ever replaced whole, so
// data without it, or any damage to it, is corruption.
package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/vfs"
)

const (
	fileName = "STATE"
	format   = 2
)

// ErrNoDatabase means that a directory has no STATE, and is no place for one.
var ErrNoDatabase = errors.New("there is no database here")

// dataFile matches the names under which any part of the course keeps data.
var dataFile = regexp.MustCompile(`^\d{6,}\.(wal|sst)$`)

// State is the content of the STATE file.
type State struct {
	// Format is the version of all the file formats. Write fills it in.
	Format int `json:"format"`
	// Part is the last part of the course to open the directory. It is zero
	// until the first Open has finished, so zero means that there is no data.
	Part int `json:"part"`
	// Synced says how many bytes of each log are known to be durable. No later
	// record vouches for a log's last records, so this does.
	Synced map[string]int64 `json:"synced,omitempty"`
}

// IsNew reports whether there is no database yet.
func (s State) IsNew() bool { return s.Part == 0 }

// Read returns the state of dir, or the zero State if dir is free for a new
// database. It refuses a directory that is somebody else's, or that the given
// part would not fully understand.
func Read(fsys vfs.FS, dir string, part int) (State, error) {
	path := filepath.Join(dir, fileName)
	data, err := vfs.ReadFile(fsys, path)
	if errors.Is(err, fs.ErrNotExist) {
		return State{}, checkEmpty(fsys, dir)
	}
	if err != nil {
		return State{}, err
	}

	var s State
	line, _, _ := bytes.Cut(data, []byte("\n"))
	if !bytes.Equal(data, seal(line)) {
		return State{}, corrupt.At(path, 0, "checksum mismatch")
	}
	err = json.Unmarshal(line, &s)
	switch {
	case s.Format > format:
		return State{}, fmt.Errorf("the directory is in format %d and this version of Terrace reads formats up to %d; use a newer version", s.Format, format)
	case err != nil:
		return State{}, corrupt.At(path, 0, err.Error())
	case s.Part > part:
		return State{}, fmt.Errorf("the directory was written by part %d, which part %d cannot read; use part %[1]d or later, or another directory", s.Part, part)
	}
	return s, nil
}

// checkEmpty looks over a directory that has no STATE. A new database there
// could hide old data that has lost its STATE, or overwrite a stranger's files.
func checkEmpty(fsys vfs.FS, dir string) error {
	names, err := fsys.List(dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		if dataFile.MatchString(name) {
			return corrupt.File(filepath.Join(dir, fileName), "the file is missing, though "+name+" is there")
		}
	}
	for _, name := range names {
		if !countsAsNothing(name) {
			return fmt.Errorf("%w, and the directory holds %q; name a new or empty directory", ErrNoDatabase, name)
		}
	}
	return nil
}

// countsAsNothing is true for what systems put in an empty directory, and for
// what our own first Open leaves if it is interrupted.
func countsAsNothing(name string) bool {
	fromTheSystem := strings.HasPrefix(name, ".") || name == "lost+found"
	ours := name == vfs.LockName || name == fileName+".tmp"
	return fromTheSystem || ours
}

// Write durably replaces the state of dir.
func Write(fsys vfs.FS, dir string, s State) error {
	s.Format = format
	line, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return durable.Replace(fsys, filepath.Join(dir, fileName), func(w io.Writer) error {
		_, err := w.Write(seal(line))
		return err
	})
}

func seal(line []byte) []byte {
	return fmt.Appendf(nil, "%s\n%08x\n", line, crc32.ChecksumIEEE(line))
}
