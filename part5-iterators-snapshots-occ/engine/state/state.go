// Package state keeps the STATE file, which says what a directory holds.
//
// It is a line of JSON, then that line's CRC-32 in hexadecimal:
//
//	{"format":1,"part":1,"synced":{"000001.wal":52}}
//	c95004dc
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
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/vfs"
)

const (
	fileName = "STATE"
	format   = 1
)

// dataFile matches the names under which any part of the course keeps data.
var dataFile = regexp.MustCompile(`^\d{6,}\.(wal|sst)$`)

// State is the content of the STATE file.
type State struct {
	// Format is the version of all the file formats. Write fills it in.
	Format int `json:"format"`
	// Part is the last part of the course to open the directory. It is zero
	// until the first Open has finished, so zero means that there is no data.
	Part int `json:"part"`
	// Synced gives the length of each log at a clean Close. No later record
	// vouches for a log's last records, so this does.
	Synced map[string]int64 `json:"synced,omitempty"`
}

// Read returns the state of dir, or the zero State if dir holds no database.
// It refuses a directory that the given part would not fully understand.
func Read(fsys vfs.FS, dir string, part int) (State, error) {
	path := filepath.Join(dir, fileName)
	data, err := vfs.ReadFile(fsys, path)
	if errors.Is(err, fs.ErrNotExist) {
		return State{}, checkNoData(fsys, dir)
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
		return State{}, fmt.Errorf("the directory is in format %d and this version of Terrace reads format %d; use a newer version", s.Format, format)
	case err != nil:
		return State{}, corrupt.At(path, 0, err.Error())
	case s.Part > part:
		return State{}, fmt.Errorf("the directory was written by part %d, which part %d cannot read; use part %[1]d or later, or another directory", s.Part, part)
	}
	return s, nil
}

// checkNoData keeps a lost STATE from turning old data into a new, empty database.
func checkNoData(fsys vfs.FS, dir string) error {
	names, err := fsys.List(dir)
	if i := slices.IndexFunc(names, dataFile.MatchString); i >= 0 {
		return corrupt.File(filepath.Join(dir, fileName), "the file is missing, though "+names[i]+" is there")
	}
	return err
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
