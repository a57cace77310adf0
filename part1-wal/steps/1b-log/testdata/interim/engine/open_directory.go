package engine

import (
	"io"

	"example.com/terrace/part1-wal/engine/durable"
)

// openDirectory makes the directory if it is missing. Until step 1d it takes no lock.
func openDirectory(path string, opts Options) (*directory, error) {
	if !opts.ReadOnly {
		if err := durable.MakeDir(opts.FS, path); err != nil {
			return nil, err
		}
	}
	noLock := io.NopCloser(nil)
	return &directory{fs: opts.FS, path: path, readOnly: opts.ReadOnly, fileLock: noLock}, nil
}
