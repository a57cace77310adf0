package durable

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"

	"example.com/terrace/shared/vfs"
)

// Replace gives the file at path the content that write produces. Once it has
// returned, that content is durable.
//
// This version is a stand-in. A crash in the middle of it loses both the old content
// and the new. You will mend that in step 1d.
func Replace(fsys vfs.FS, path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}

	_ = fsys.Remove(path) // If the file is there and stays, Create reports that.
	file, err := fsys.Create(path)
	if err != nil {
		return err
	}
	_, writeErr := file.Write(content.Bytes())
	syncErr := file.Sync()
	closeErr := file.Close()
	syncDirErr := fsys.SyncDir(filepath.Dir(path))
	return errors.Join(writeErr, syncErr, closeErr, syncDirErr)
}
