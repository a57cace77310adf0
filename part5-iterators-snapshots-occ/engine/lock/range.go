package lock

import (
	"cmp"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A footprint is the two kinds of claim that a table of keys cannot play off
// against each other: ranges, and the exclusive keys that may fall inside them.
type footprint struct{ scanned, written ranges.Set }

func (f *footprint) add(c Claim) {
	if c.Range != nil {
		f.scanned.Add(*c.Range)
	} else if c.Mode == Exclusive {
		f.written.Add(ranges.Point(c.Key))
	}
}

// crosses reports whether c scans a key written here, or writes into a range
// scanned here.
func (f *footprint) crosses(c Claim) bool {
	if c.Range != nil {
		return f.written.Overlaps(*c.Range)
	}
	return c.Mode == Exclusive && f.covers(c.Key)
}

func (f *footprint) covers(key string) bool {
	return !f.scanned.Empty() && f.scanned.Overlaps(ranges.Point(key))
}

// tryAcquireClaim grants a key or a range, unless another owner's locks cross it.
func (m *TransactionManager) tryAcquireClaim(o *Owner, c Claim) bool {
	if len(m.crossing(o, c)) > 0 || c.Range == nil && !m.tryAcquireKey(o, c) {
		return false
	}
	if m.footprints != nil {
		m.footprintOf(o).add(c)
	}
	return true
}

// crossing lists the owners other than o whose footprints cross c, oldest first.
func (m *TransactionManager) crossing(o *Owner, c Claim) (owners []*Owner) {
	if m.footprints == nil && c.Range == nil {
		return nil
	}
	m.trackFootprints()
	for other, f := range m.footprints {
		if other != o && f.crosses(c) {
			owners = append(owners, other)
		}
	}
	slices.SortFunc(owners, byID)
	return owners
}

func byID(a, b *Owner) int { return cmp.Compare(a.ID, b.ID) }

// trackFootprints starts keeping footprints. Those who never scan should not
// pay for them, so they exist only from when somebody asks for a range until
// nobody has any lock.
func (m *TransactionManager) trackFootprints() {
	if m.footprints != nil {
		return
	}
	m.footprints = map[*Owner]*footprint{}
	for key, l := range m.keyVsLocksAcquiredMap {
		if l.writer != nil {
			m.footprintOf(l.writer).add(Claim{Key: key, Mode: Exclusive})
		}
	}
}

func (m *TransactionManager) footprintOf(o *Owner) *footprint {
	if m.footprints[o] == nil {
		m.footprints[o] = &footprint{}
	}
	return m.footprints[o]
}

// hasScanned reports whether one of o's ranges takes in all of c.
func (m *TransactionManager) hasScanned(o *Owner, c Claim) bool {
	f := m.footprints[o]
	if f != nil && c.Range != nil {
		return f.scanned.Covers(*c.Range)
	}
	return f != nil && f.covers(c.Key)
}

func (m *TransactionManager) releaseFootprint(o *Owner) {
	if delete(m.footprints, o); len(m.footprints)+len(m.keyVsLocksAcquiredMap) == 0 {
		m.footprints = nil
	}
}
