package lock

import "example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"

// A map from key to lock cannot tell that a write to "b" falls inside somebody's
// scan from "a" to "c". So each owner also keeps its ranges, and the keys on which
// it has exclusive locks, in sorted sets.
//
// A range conflict is a conflict in which at least one of the claims is a range:
//
//	                   shared key   exclusive key   shared range   range for update
//	shared range       grant        conflict        grant          conflict
//	range for update   grant        conflict        conflict       conflict
//
// A scan takes a shared range. A transaction that is being retried may know that it will also
// write into that range. It then takes the range "for update", in the mode Exclusive, which
// keeps out other scans. Each of its writes still has to lock its own key.
//
// A claim for a range has Key == "", and a real key is never empty. So if we look up such
// a claim in the lock table or in the wait queues, we simply find nothing.
//
// This file says who holds what. range_order.go says who goes first, and
// range_watch.go says how a wait for a range conflict ends.

// scans is the ranges that one owner has locked.
type scans struct {
	all       ranges.Set
	exclusive ranges.Set
}

// haveRangeConflict reports whether there is a range conflict between two claims.
func haveRangeConflict(a, b Claim) bool {
	switch {
	case a.isRange() && b.isRange():
		return a.Mode.conflictsWith(b.Mode) && a.Range.Overlaps(*b.Range)
	case a.isRange():
		return b.Mode == Exclusive && a.Range.Contains(b.Key)
	case b.isRange():
		return a.Mode == Exclusive && b.Range.Contains(a.Key)
	default:
		return false
	}
}

// rangeConflictHolders lists the others whose locks have a range conflict with an
// owner's claim.
func (m *TransactionManager) rangeConflictHolders(owner *Owner, claim Claim) []*Owner {
	var holders []*Owner
	for _, scanner := range m.scanners {
		if scanner != owner && scanner.hasRangeInTheWayOf(claim) {
			holders = append(holders, scanner)
		}
	}
	if !claim.isRange() {
		return holders
	}
	for _, writer := range m.writers {
		if writer != owner && m.hasExclusiveKeyIn(writer, *claim.Range) {
			holders = append(holders, writer)
		}
	}
	return holders
}

// hasRangeInTheWayOf reports whether one of o's ranges conflicts with a claim.
func (o *Owner) hasRangeInTheWayOf(claim Claim) bool {
	switch {
	case o.scans == nil:
		return false
	case !claim.isRange():
		return claim.Mode == Exclusive && o.hasRangeLockOn(claim.Key)
	case claim.Mode == Exclusive:
		return o.scans.all.Overlaps(*claim.Range)
	default:
		return o.scans.exclusive.Overlaps(*claim.Range)
	}
}

// hasRangeLockOn reports whether key lies in one of o's ranges.
func (o *Owner) hasRangeLockOn(key string) bool {
	return o.scans != nil && o.scans.all.Overlaps(ranges.Point(key))
}

// hasExclusiveKeyIn reports whether an owner has an exclusive lock on a key in a range.
func (m *TransactionManager) hasExclusiveKeyIn(owner *Owner, r ranges.Range) bool {
	return owner.isWriter && m.exclusiveKeysOf(owner).Overlaps(r)
}

// exclusiveKeysOf returns the keys on which an owner has exclusive locks.
//
// It builds that set when it is first needed, so an owner who never meets a scan
// does not pay for it. This is an optimisation; see BenchmarkLargeTransaction in
// package engine.
func (m *TransactionManager) exclusiveKeysOf(owner *Owner) *ranges.Set {
	if owner.exclusiveKeys != nil {
		return owner.exclusiveKeys
	}
	owner.exclusiveKeys = &ranges.Set{}
	for _, key := range owner.lockAcquiredKeys {
		if m.holdersOf(key).writer == owner {
			owner.exclusiveKeys.Add(ranges.Point(key))
		}
	}
	return owner.exclusiveKeys
}

// addExclusiveKey notes that an owner has been granted an exclusive lock on key.
func (m *TransactionManager) addExclusiveKey(owner *Owner, key string) {
	if !owner.isWriter {
		owner.isWriter = true
		m.writers = append(m.writers, owner)
	}
	if owner.exclusiveKeys != nil {
		owner.exclusiveKeys.Add(ranges.Point(key))
	}
}

// grantRange gives an owner its lock on a range.
func (m *TransactionManager) grantRange(owner *Owner, claim Claim) {
	if owner.scans == nil {
		owner.scans = &scans{}
		m.scanners = append(m.scanners, owner)
	}
	owner.scans.all.Add(*claim.Range)
	if claim.Mode == Exclusive {
		owner.scans.exclusive.Add(*claim.Range)
	}
}

// releaseRanges forgets an owner's ranges, and its exclusive keys.
func (m *TransactionManager) releaseRanges(owner *Owner) {
	if owner.scans != nil {
		m.scanners = without(m.scanners, owner)
		owner.scans = nil
	}
	if owner.isWriter {
		m.writers = without(m.writers, owner)
		owner.isWriter = false
		owner.exclusiveKeys = nil
	}
}
