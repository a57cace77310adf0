package lock

import (
	"maps"
	"slices"
)

// LocksAcquired is who holds one key: readers, or a writer.
type LocksAcquired struct {
	readers []*Owner
	writer  *Owner
}

func (l *LocksAcquired) heldBy(o *Owner) bool { return l.writer == o || slices.Contains(l.readers, o) }

func (l *LocksAcquired) tryAcquireReadLock(o *Owner) bool {
	if l.writer != nil {
		return l.writer == o
	}
	if !l.heldBy(o) {
		l.readers = append(l.readers, o)
	}
	return true
}

func (l *LocksAcquired) tryAcquireWriteLock(o *Owner) bool {
	if l.writer != nil {
		return l.writer == o
	}
	// An upgrade is safe only for the sole reader. Any other reader is about
	// to act on the value that this write replaces.
	if len(l.readers) > 1 || len(l.readers) == 1 && l.readers[0] != o {
		return false
	}
	l.readers = nil
	l.writer = o
	return true
}

// tryAcquire grants a claim unless a holder is in the way, or a request that
// crosses it. It does not look at the key's own queue.
func (m *TransactionManager) tryAcquire(o *Owner, c Claim) (ok bool) {
	if m.rangeBlocker(o, c) != nil {
		return false
	}
	if c.Range != nil {
		m.grantRange(o, c)
		return true
	}

	l := m.keyVsLocksAcquiredMap[c.Key]
	had := l.heldBy(o)
	if c.Mode == Shared {
		ok = l.tryAcquireReadLock(o)
	} else {
		ok = l.tryAcquireWriteLock(o)
	}
	m.keyVsLocksAcquiredMap[c.Key] = l
	if ok && !had {
		o.lockAcquiredKeys = append(o.lockAcquiredKeys, c.Key)
	}
	if ok && c.Mode == Exclusive {
		m.noteExclusiveKey(o, c.Key)
	}
	return ok
}

// holds reports whether o has a lock on the key, in any mode.
func (m *TransactionManager) holds(o *Owner, key string) bool {
	l := m.keyVsLocksAcquiredMap[key]
	return l.heldBy(o) || o.hasScanned(key)
}

// holders lists those whose locks on its key conflict with a claim, whoever makes it.
func (m *TransactionManager) holders(c Claim) []*Owner {
	l := m.keyVsLocksAcquiredMap[c.Key]
	switch {
	case l.writer != nil:
		return []*Owner{l.writer}
	case c.Mode == Exclusive:
		return l.readers
	default:
		return nil
	}
}

// claimsOf lists the locks that o has.
func (m *TransactionManager) claimsOf(o *Owner) (claims []Claim) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, key := range o.lockAcquiredKeys {
		c := Claim{Key: key, Mode: Shared}
		if m.keyVsLocksAcquiredMap[key].writer == o {
			c.Mode = Exclusive
		}
		claims = append(claims, c)
	}
	if o.scans != nil {
		claims = append(claims, rangeClaims(&o.scans.all)...)
	}
	return claims
}

func (m *TransactionManager) releaseKey(o *Owner, key string) {
	m.mostKeys = max(m.mostKeys, len(m.keyVsLocksAcquiredMap))
	l := m.keyVsLocksAcquiredMap[key]
	l.readers = without(l.readers, o)
	if len(l.readers) == 0 { // o was the writer, or the last reader
		delete(m.keyVsLocksAcquiredMap, key)
	} else {
		m.keyVsLocksAcquiredMap[key] = l
	}
}

// shrinkTable copies the table once it is mostly empty. A Go map never gives
// memory back, so one batch of a million keys would cost 100 MB for good.
func (m *TransactionManager) shrinkTable() {
	const smallTable = 4096
	keys := len(m.keyVsLocksAcquiredMap)
	if m.mostKeys > smallTable && keys < m.mostKeys/4 {
		m.keyVsLocksAcquiredMap = maps.Collect(maps.All(m.keyVsLocksAcquiredMap))
		m.mostKeys = keys
	}
}

// without removes an item from a list, if it is there, and keeps the order.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	switch {
	case i < 0:
		return list
	case i == 0: // the usual case, and it needs nothing moved up
		clear(list[:1])
		return list[1:]
	default:
		return slices.Delete(list, i, i+1)
	}
}
