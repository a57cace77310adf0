package lock

import (
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func (c Claim) isRange() bool { return c.Range != nil }

// firstKey returns the first key that the claim covers.
func (c Claim) firstKey() string {
	if c.isRange() {
		return c.Range.Lower
	}
	return c.Key
}

// joinRanges replaces the claims for ranges by shared claims that cover the same
// keys and do not overlap. It leaves the claims for keys as they are.
func joinRanges(claims []Claim) []Claim {
	var union ranges.Set
	for _, claim := range claims {
		if claim.isRange() {
			union.Add(*claim.Range)
		}
	}
	keyClaims := slices.DeleteFunc(claims, Claim.isRange)
	return append(keyClaims, sharedClaims(&union)...)
}

// sharedClaims returns a shared claim for each range of a set.
func sharedClaims(set *ranges.Set) []Claim {
	var claims []Claim
	for _, r := range set.All() {
		claims = append(claims, Claim{Range: &r, Mode: Shared})
	}
	return claims
}

// MarkRangesForUpdate makes each range exclusive if an exclusive key lies inside it.
// The claims must have been through InOrder.
//
// This is GetForUpdate for scans. Say two transactions both scan a range, and then
// write into it. With shared ranges, each would wait for the other, and deadlock.
// With exclusive ranges, they take turns.
func MarkRangesForUpdate(claims []Claim) {
	// A range comes before the keys in it. So a key can lie only in the range that we
	// passed most recently.
	var lastRange *Claim
	for i, claim := range claims {
		if claim.isRange() {
			lastRange = &claims[i]
			continue
		}
		isInside := lastRange != nil && lastRange.Range.Contains(claim.Key)
		if isInside && claim.Mode == Exclusive {
			lastRange.Mode = Exclusive
		}
	}
}
