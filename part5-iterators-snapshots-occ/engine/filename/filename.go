// Package filename names a database's files. Logs and tables draw their
// numbers from one counter, so a higher number is a newer file.
package filename

import (
	"fmt"
	"strconv"
	"strings"
)

// Manifest is the name of the file that says which tables make up the database.
const Manifest = "MANIFEST"

// Log is the name of a write-ahead log.
func Log(number uint64) string { return fmt.Sprintf("%06d.wal", number) }

// Table is the name of a table.
func Table(number uint64) string { return fmt.Sprintf("%06d.sst", number) }

// Number returns the number in a name, or zero. The name is one of ours only
// if Log or Table gives it back for that number.
func Number(name string) uint64 {
	digits, _, _ := strings.Cut(name, ".")
	number, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return 0
	}
	return number
}
