package lock

import (
	"cmp"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A footprint is the two kinds of claim that a table of keys cannot play off
// against each other: ranges, and the exclusive keys that may fall inside them.
type footprint struct {
	scanned ranges.Set
	written ranges.Set
	fresh   []string // exclusive keys that are not in written yet; mostly, nobody asks
}

func (f *footprint) add(c Claim) {
	if c.Range != nil {
		f.scanned.Add(*c.Range)
	} else if c.Mode == Exclusive {
		f.fresh = append(f.fresh, c.Key)
	}
}

// crosses reports whether c scans a key written here, or writes into a range
// scanned here.
func (f *footprint) crosses(c Claim) bool {
	if c.Range == nil {
		return c.Mode == Exclusive && f.covers(c.Key)
	}
	for _, key := range f.fresh {
		f.written.Add(ranges.Point(key))
	}
	f.fresh = nil
	return f.written.Overlaps(*c.Range)
}

func (f *footprint) covers(key string) bool {
	return !f.scanned.Empty() && f.scanned.Overlaps(ranges.Point(key))
}

// tryAcquireClaim grants a key or a range, unless another owner's locks cross it.
func (m *TransactionManager) tryAcquireClaim(o *Owner, c Claim) bool {
	if len(m.crossing(o, c)) > 0 || c.Range == nil && !m.tryAcquireKey(o, c) {
		return false
	}
	o.footprint.add(c)
	if c.Range != nil {
		m.scanners[o] = struct{}{}
	} else if c.Mode == Exclusive {
		m.writers[o] = struct{}{}
	}
	return true
}

// crossing lists the owners other than o whose footprints cross c, oldest first.
func (m *TransactionManager) crossing(o *Owner, c Claim) (owners []*Owner) {
	candidates := m.scanners
	if c.Range != nil {
		candidates = m.writers
	}
	for other := range candidates {
		if other != o && other.footprint.crosses(c) {
			owners = append(owners, other)
		}
	}
	slices.SortFunc(owners, byID)
	return owners
}

func byID(a, b *Owner) int { return cmp.Compare(a.ID, b.ID) }

func (m *TransactionManager) releaseFootprint(o *Owner) {
	delete(m.scanners, o)
	delete(m.writers, o)
	o.footprint = footprint{}
}
