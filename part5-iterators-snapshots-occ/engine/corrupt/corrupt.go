// Package corrupt reports damage to bytes that had safely reached the disk.
// Every package that reads a file says so in the same way: one error to test
// for, and the place to look.
package corrupt

import (
	"errors"
	"fmt"
)

// Err matches every error made here.
var Err = errors.New("corrupt data")

// File reports that a file as a whole is wrong.
func File(path, problem string) error {
	return fmt.Errorf("%w: %s: %s; restore the directory from a backup", Err, path, problem)
}

// At reports damage at an offset in a file.
func At(path string, offset int64, problem string) error {
	return File(fmt.Sprintf("%s at offset %d", path, offset), problem)
}
