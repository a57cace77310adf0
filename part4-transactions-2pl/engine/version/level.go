package version

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"example.com/terrace/part4-transactions-2pl/engine/table"
)

// Level is the tables of one level.
type Level []*table.Meta

// Size is the number of bytes in all the tables.
func (l Level) Size() int64 {
	var size int64
	for _, t := range l {
		size += t.Size
	}
	return size
}

// Overlapping returns the tables that may hold keys from smallest to largest, both
// included. It uses binary search, so the level must not be L0. The result may
// share memory with l, so the caller must not change it or append to it.
func (l Level) Overlapping(smallest, largest []byte) Level {
	// We leave out the tables that end before smallest.
	start := sort.Search(len(l), func(i int) bool {
		return bytes.Compare(l[i].Largest, smallest) >= 0
	})
	rest := l[start:]

	// Of the rest, we leave out those that start after largest.
	end := sort.Search(len(rest), func(i int) bool {
		return bytes.Compare(rest[i].Smallest, largest) > 0
	})
	return rest[:end]
}

// SortByKey puts the tables in the order of their first keys.
func (l Level) SortByKey() {
	slices.SortFunc(l, func(a, b *table.Meta) int {
		return bytes.Compare(a.Smallest, b.Smallest)
	})
}

// sortNewestFirst puts the tables in the order that L0 needs.
func (l Level) sortNewestFirst() {
	slices.SortFunc(l, func(a, b *table.Meta) int {
		return cmp.Compare(b.Number, a.Number)
	})
}
