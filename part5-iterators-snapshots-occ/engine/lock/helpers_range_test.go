package lock_test

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// sharedRange claims the keys from lower up to, but not including, upper.
func sharedRange(lower, upper string) lock.Claim {
	return lock.Claim{Range: &ranges.Range{Lower: lower, Upper: upper}, Mode: lock.Shared}
}

func exclusiveRange(lower, upper string) lock.Claim {
	return lock.Claim{Range: &ranges.Range{Lower: lower, Upper: upper}, Mode: lock.Exclusive}
}

// allKeys claims the range that has no bounds, in shared mode.
func allKeys() lock.Claim {
	return sharedRange("", "")
}
