package engine

import (
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// A readSet is all that an optimistic transaction has read. The zero readSet is
// empty and ready.
type readSet struct {
	keysRead map[string]bool
}

// claims returns a shared claim for each key that was read.
func (s *readSet) claims() []lock.Claim {
	var claims []lock.Claim
	for _, key := range slices.Sorted(maps.Keys(s.keysRead)) {
		claims = append(claims, lock.Claim{Key: key, Mode: lock.Shared})
	}
	return claims
}
