package state

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/shared/vfs"
)

// ErrNoDatabase means that a directory has no STATE, and that none may be made there.
var ErrNoDatabase = errors.New("there is no database here")

// dataFile matches the names under which any part of the course keeps data. Logs end
// in ".wal", and part 3 adds files that end in ".sst".
var dataFile = regexp.MustCompile(`^\d{6,}\.(wal|sst)$`)

// checkEmpty checks that a directory without a STATE is empty. If it is not, a new
// database could hide old data that has lost its STATE, or overwrite somebody's files.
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
		if !isHarmless(name) {
			return fmt.Errorf("%w, and the directory holds %q; name a new or empty directory", ErrNoDatabase, name)
		}
	}
	return nil
}

// isHarmless is true for the files that systems put in an empty directory, and for
// those that our own first Open leaves if it is interrupted.
func isHarmless(name string) bool {
	isFromSystem := strings.HasPrefix(name, ".") || name == "lost+found"
	isOurs := name == vfs.LockName || name == fileName+".tmp"
	return isFromSystem || isOurs
}
