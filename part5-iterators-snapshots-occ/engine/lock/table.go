package lock

import "slices"

// This file is the lock table, which says who holds which key.

// LocksAcquired is who holds one key: some readers, or one writer.
type LocksAcquired struct {
	readers []*Owner
	writer  *Owner
}

// isHeldBy reports whether the owner is the writer, or one of the readers.
func (l *LocksAcquired) isHeldBy(owner *Owner) bool {
	return l.writer == owner || slices.Contains(l.readers, owner)
}

// tryAcquireReadLock grants a shared lock, or changes nothing and returns false. An owner
// who holds the key already, in either mode, keeps what it has.
func (l *LocksAcquired) tryAcquireReadLock(owner *Owner) bool {
	if l.isHeldBy(owner) {
		return true
	}
	if l.writer != nil {
		return false
	}
	l.readers = append(l.readers, owner)
	return true
}

// tryAcquireWriteLock grants an exclusive lock, or changes nothing and returns false. The
// writer is not listed among the readers.
func (l *LocksAcquired) tryAcquireWriteLock(owner *Owner) bool {
	if l.writer != nil {
		return l.writer == owner
	}
	// A reader may upgrade to writer only if it is the sole reader. Any other reader
	// still relies on the value that this write would replace.
	for _, reader := range l.readers {
		if reader != owner {
			return false
		}
	}
	l.readers = nil
	l.writer = owner
	return true
}

// tryAcquire grants a claim, unless a holder or a range conflict is in the way. It
// does not look at the key's wait queue.
func (m *TransactionManager) tryAcquire(owner *Owner, claim Claim) bool {
	if m.rangeBlocker(owner, claim) != nil {
		return false
	}
	if claim.isRange() {
		m.grantRange(owner, claim)
		return true
	}

	locks := m.holdersOf(claim.Key)
	heldBefore := locks.isHeldBy(owner)

	var granted bool
	if claim.Mode == Shared {
		granted = locks.tryAcquireReadLock(owner)
	} else {
		granted = locks.tryAcquireWriteLock(owner)
	}
	if !granted {
		return false
	}

	m.keyVsLocksAcquiredMap[claim.Key] = locks
	if !heldBefore {
		owner.lockAcquiredKeys = append(owner.lockAcquiredKeys, claim.Key)
	}
	if claim.Mode == Exclusive {
		m.addExclusiveKey(owner, claim.Key)
	}
	return true
}

// holdersOf returns who holds a key. If nobody does, the result is empty.
func (m *TransactionManager) holdersOf(key string) LocksAcquired {
	return m.keyVsLocksAcquiredMap[key]
}

// releaseKey releases a lock that the owner holds.
func (m *TransactionManager) releaseKey(owner *Owner, key string) {
	locks := m.holdersOf(key)
	locks.readers = without(locks.readers, owner)
	if len(locks.readers) > 0 {
		m.keyVsLocksAcquiredMap[key] = locks
		return
	}
	// The owner was the writer, or the last reader.
	delete(m.keyVsLocksAcquiredMap, key)
}

// holds reports whether the owner has a lock on the key, in any mode.
// A lock on a range that includes the key counts too.
func (m *TransactionManager) holds(owner *Owner, key string) bool {
	locks := m.holdersOf(key)
	return locks.isHeldBy(owner) || owner.hasRangeLockOn(key)
}

// conflictingHolders lists the others whose locks on the key conflict with an owner's claim.
func (m *TransactionManager) conflictingHolders(owner *Owner, claim Claim) []*Owner {
	locks := m.holdersOf(claim.Key)
	var holders []*Owner
	if locks.writer != nil {
		holders = append(holders, locks.writer)
	}
	if claim.Mode == Exclusive {
		holders = append(holders, locks.readers...)
	}
	return without(holders, owner)
}

// claimsOf lists the locks that an owner holds. The caller does not hold m.mu.
func (m *TransactionManager) claimsOf(owner *Owner) []Claim {
	m.mu.Lock()
	defer m.mu.Unlock()
	var claims []Claim
	for _, key := range owner.lockAcquiredKeys {
		mode := Shared
		if m.holdersOf(key).writer == owner {
			mode = Exclusive
		}
		claims = append(claims, Claim{Key: key, Mode: mode})
	}
	if owner.scans != nil {
		claims = append(claims, sharedClaims(&owner.scans.all)...)
	}
	return claims
}

// without removes an item from a list, if it is there. The others keep their order.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	if i == 0 {
		return withoutFirst(list)
	}
	return slices.Delete(list, i, i+1)
}

// withoutFirst removes the front of a list without moving the other items. Moving them
// each time would make a long queue take quadratic time to serve. This is an
// optimisation; see BenchmarkLongQueue in package engine.
func withoutFirst[T comparable](list []T) []T {
	clear(list[:1]) // The garbage collector can now free the item.
	return list[1:]
}
