// Package corrupt reports damage to bytes that had safely reached the disk.
//
// Every package that reads a file reports such damage through this one. So a
// caller has one error to test for, and the message always says where to look.
package corrupt

import (
	"errors"
	"fmt"
)

// Err matches every error that this package makes.
var Err = errors.New("corrupt data")

// File reports that a file as a whole is wrong.
func File(path, problem string) error {
	return fmt.Errorf("%w: %s: %s; restore the directory from a backup", Err, path, problem)
}

// At reports damage at an offset in a file.
func At(path string, offset int64, problem string) error {
	place := fmt.Sprintf("%s at offset %d", path, offset)
	return File(place, problem)
}
