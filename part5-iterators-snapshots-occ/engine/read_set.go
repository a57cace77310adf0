package engine

import (
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A readSet is what an optimistic transaction has read.
type readSet struct {
	keys    map[string]struct{}
	scanned ranges.Set
}

func (s *readSet) addKey(key []byte) {
	if s.keys == nil {
		s.keys = map[string]struct{}{}
	}
	s.keys[string(key)] = struct{}{}
}

// claims returns a shared claim for each key and range that was read.
func (s *readSet) claims() (claims []lock.Claim) {
	for _, key := range slices.Sorted(maps.Keys(s.keys)) {
		claims = append(claims, lock.Claim{Key: key})
	}
	for _, r := range s.scanned.All() {
		claims = append(claims, lock.Claim{Range: &r})
	}
	return claims
}

// A trail follows one iterator, and notes the ranges that it really passes
// over. A reader who stops after ten keys has not read the rest, and should
// not conflict with a write there. A nil trail notes nothing.
type trail struct {
	scanned      *ranges.Set
	lower, upper []byte // the stretch since the last Seek
	walking      bool
}

func (t *trail) start(key []byte) {
	if t != nil {
		t.finish()
		t.lower = append(t.lower[:0], key...)
		t.walking = true
	}
}

// reach extends the stretch to include key.
func (t *trail) reach(key []byte) {
	if t != nil {
		t.upper = append(append(t.upper[:0], key...), 0) // the next possible key
	}
}

// end extends the stretch to the iterator's bound: it found nothing more.
func (t *trail) end(upper []byte) {
	if t != nil {
		t.upper = slices.Clone(upper)
	}
}

// finish adds the stretch to the read set.
func (t *trail) finish() {
	if t == nil {
		return
	}
	if r, nonEmpty := ranges.New(t.lower, t.upper); t.walking && nonEmpty {
		t.scanned.Add(r)
	}
	t.walking = false
}
