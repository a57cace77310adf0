// Package filename names a database's files. Logs and tables draw their
// numbers from one counter, so a higher number means a newer file.
package filename

import (
	"fmt"
	"strconv"
	"strings"
)

// Manifest is the name of the file that says which tables make up the database.
const Manifest = "MANIFEST"

// Log returns the name of a write-ahead log, such as "000007.wal".
func Log(number uint64) string {
	return fmt.Sprintf("%06d.wal", number)
}

// Table returns the name of a table, such as "000008.sst".
func Table(number uint64) string {
	return fmt.Sprintf("%06d.sst", number)
}

// Number returns the number with which a name starts, or zero if there is none.
func Number(name string) uint64 {
	digits, _, _ := strings.Cut(name, ".")

	// Open continues from the highest number in any name. So we accept only 63 bits,
	// which leaves room to count.
	number, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return 0
	}
	return number
}

// IsLog reports whether name is exactly what Log returns for some number. A
// user's "7.wal" or "000007.wal.bak" is not a log.
func IsLog(name string) bool {
	return name == Log(Number(name))
}

// IsTable reports whether name is exactly what Table returns for some number.
func IsTable(name string) bool {
	return name == Table(Number(name))
}

// IsTemporary reports whether name is that of a log or manifest that
// durable.Replace has not finished.
func IsTemporary(name string) bool {
	finalName, hasSuffix := strings.CutSuffix(name, ".tmp")
	if !hasSuffix {
		return false
	}
	return IsLog(finalName) || finalName == Manifest
}
