package state

import (
	"encoding/json"
	"fmt"
)

// format is the version number of the files' layout. It is the same in all parts of
// the course, and goes up when a release of Terrace changes that layout.
const format = 2

// checkCompatible refuses a directory that a later release of Terrace, or a later
// part of the course, has written. We would misread its files, and lose its data.
func checkCompatible(line []byte, part int) error {
	// We decode only these two fields, since a later format may change the others.
	var writtenBy struct {
		Format int `json:"format"`
		Part   int `json:"part"`
	}
	_ = json.Unmarshal(line, &writtenBy) // If the line is malformed, our caller finds that out.

	if writtenBy.Format > format {
		return fmt.Errorf("the directory is in format %d and this version of Terrace reads formats up to %d; use a newer version", writtenBy.Format, format)
	}
	if writtenBy.Part > part {
		return fmt.Errorf("the directory was written by part %d, which part %d cannot read; use part %d or later, or another directory", writtenBy.Part, part, writtenBy.Part)
	}
	return nil
}
