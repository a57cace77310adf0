package memtable

import (
	"bytes"

	"example.com/terrace/part2-memtable/engine/keys"
)

// Estimate returns about how many entries have a user key from lower up to,
// but not including, upper. Each version counts. It takes no lock.
func (m *Memtable) Estimate(lower, upper []byte) int {
	const enough = 64
	var before [maxHeight]*node
	m.seek(keys.At(lower, 1<<56-1), &before)
	for level := maxHeight - 1; ; level-- {
		count := 0
		for n := before[level].next[level].Load(); n != nil && bytes.Compare(n.Key.User, upper) < 0; n = n.next[level].Load() {
			count++
		}
		if count >= enough || level == 0 {
			for range level {
				count *= branching
			}
			return count
		}
	}
}
