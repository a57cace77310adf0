package main

import (
	"fmt"
	"math"
)

// entries describes the entries that are numbered from first up to, but not including, end.
type entries struct {
	first     int
	end       int
	valueSize int
}

// firstEntries returns what a fill of count entries has written.
func firstEntries(count int) entries {
	return entries{first: 0, end: count, valueSize: valueSize}
}

// checkHoldsExactly scans the whole store, which must hold the wanted entries and no others.
func checkHoldsExactly(s store, want entries) error {
	return checkScan(s, nil, math.MaxInt, want)
}

// checkScan scans up to limit entries from a key on. It must meet exactly the wanted ones.
func checkScan(s store, from []byte, limit int, want entries) error {
	var buf keyBuffer
	next := want.first
	err := s.Scan(from, limit, func(key, value []byte) error {
		i := next
		next++
		if err := checkBytes(key, buf.storedKey(i)); err != nil {
			return err
		}
		return checkBytes(value, valueOf(i, want.valueSize))
	})
	if err != nil {
		return err
	}

	if next != want.end {
		return fmt.Errorf("a scan from entry %d ended at %d, not %d", want.first, next, want.end)
	}
	return nil
}
