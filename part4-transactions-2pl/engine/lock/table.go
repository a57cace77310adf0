package lock

import "slices"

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
	l.readers, l.writer = nil, o
	return true
}

// tryAcquire grants all the claims, or none and says which it is stuck on. It
// does not jump over the requests that are ahead of it.
func (m *TransactionManager) tryAcquire(o *Owner, claims []Claim, ahead []*request) (stuck Claim, ok bool) {
	for _, c := range claims {
		if slices.ContainsFunc(ahead, func(r *request) bool { return r.places.conflicts(c) }) || !m.tryAcquireKey(o, c) {
			if !o.isTransaction() {
				m.release(o)
			}
			return c, false
		}
	}
	return Claim{}, true
}

func (m *TransactionManager) tryAcquireKey(o *Owner, c Claim) (ok bool) {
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
	return ok
}

// holds reports whether o has the claim's key already, in any mode.
func (m *TransactionManager) holds(o *Owner, c Claim) bool {
	l := m.keyVsLocksAcquiredMap[c.Key]
	return l.heldBy(o)
}

// holders lists those whose locks conflict with a claim, whoever makes it.
func (m *TransactionManager) holders(c Claim) []*Owner {
	switch l := m.keyVsLocksAcquiredMap[c.Key]; {
	case l.writer != nil:
		return []*Owner{l.writer}
	case c.Mode == Exclusive:
		return l.readers
	default:
		return nil
	}
}

// release takes time in proportion to o's locks, however large the table is.
func (m *TransactionManager) release(o *Owner) {
	for _, key := range o.lockAcquiredKeys {
		l := m.keyVsLocksAcquiredMap[key]
		if l.readers = slices.DeleteFunc(l.readers, func(r *Owner) bool { return r == o }); len(l.readers) == 0 {
			delete(m.keyVsLocksAcquiredMap, key)
		} else {
			m.keyVsLocksAcquiredMap[key] = l
		}
	}
	o.lockAcquiredKeys = nil
}
