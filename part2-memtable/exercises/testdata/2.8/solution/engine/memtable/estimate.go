package memtable

import (
	"bytes"

	"example.com/terrace/part2-memtable/engine/keys"
)

const (
	highestSeq = 1<<56 - 1 // No higher sequence number fits in a trailer.
	minSample  = 64        // A count of this many nodes is off by about one in eight.
)

// Estimate returns about how many entries have a user key from lower up to,
// but not including, upper. Each version counts. It takes no lock.
func (m *Memtable) Estimate(lower, upper []byte) int {
	_, before := m.seek(keys.At(lower, highestSeq))

	// Each level is a random sample of the one below. We use the highest level that
	// has enough nodes in the range. If none has, level 0 gives the exact answer.
	for level := maxHeight - 1; level > 0; level-- {
		count := countOnLevel(level, before[level], upper)
		if count >= minSample {
			return count * entriesPerNode(level)
		}
	}
	return countOnLevel(0, before[0], upper)
}

// countOnLevel counts a level's nodes that come after start and before upper.
func countOnLevel(level int, start *node, upper []byte) int {
	count := 0
	n := start.next[level].Load()
	for n != nil && bytes.Compare(n.Key.User, upper) < 0 {
		count++
		n = n.next[level].Load()
	}
	return count
}

// entriesPerNode returns how many entries one node on a level stands for.
func entriesPerNode(level int) int {
	entries := 1
	for range level {
		entries *= branching
	}
	return entries
}
