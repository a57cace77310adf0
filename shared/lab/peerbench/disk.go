package main

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// settle waits until the size of dir has stopped changing. That is one test for
// "compaction has finished" that suits every engine.
func settle(dir string) error {
	// Badger waits for up to a second after Open before it starts to compact.
	const pause = 1200 * time.Millisecond

	previous := int64(-1)
	for {
		size, err := diskUse(dir)
		if err != nil {
			return err
		}
		if size == previous {
			return nil
		}
		previous = size
		time.Sleep(pause)
	}
}

// diskUse returns the total length of the files in dir.
func diskUse(dir string) (int64, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return 0, err
	}

	var total int64
	for _, entry := range entries {
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			continue // A compaction has just deleted the file.
		}
		if err != nil {
			return 0, err
		}
		total += info.Size()
	}
	return total, nil
}
