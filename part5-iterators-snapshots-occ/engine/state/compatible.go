package state

import (
	"encoding/json"
	"fmt"
)

// format is the version of the file formats that this engine writes.
const format = 2

// checkCompatible refuses a directory that a later release of Terrace, or a later
// part of the course, has written. We would misread its files, and lose its data.
func checkCompatible(line []byte, part int) error {
	// We decode only these two fields, since a later format may change the others.
	var writer struct {
		Format int `json:"format"`
		Part   int `json:"part"`
	}
	_ = json.Unmarshal(line, &writer) // Read reports a line that is malformed.

	if writer.Format > format {
		return fmt.Errorf("the directory is in format %d and this version of Terrace reads formats up to %d; use a newer version", writer.Format, format)
	}
	if writer.Part > part {
		return fmt.Errorf("the directory was written by part %d, which part %d cannot read; use part %d or later, or another directory", writer.Part, part, writer.Part)
	}
	return nil
}
