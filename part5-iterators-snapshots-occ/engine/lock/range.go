package lock

import (
	"iter"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A map from key to lock cannot tell that a write to "b" falls inside somebody's
// scan from "a" to "c". So each owner also keeps its ranges and its written keys
// in order. Two claims cross if they conflict in one of these ways:
//
//	                  shared key   exclusive key   shared range   exclusive range
//	shared range      -            cross           -              cross
//	exclusive range   -            cross           cross          cross
//
// An exclusive range is a scan "for update": it keeps out other scans as well as
// writes. Its owner still has to lock each key that it writes.
//
// The Key of a claim for a range is empty. No real key is, so for such a claim
// the table of keys and their queues find nothing.

// rangeState is what an owner needs for range locks.
type rangeState struct {
	scans *scans // nil unless it holds a range
	// written is its exclusive keys. It is nil until somebody's scan needs it,
	// so that those who never meet a scan do not pay for it.
	written     *ranges.Set
	writerPlace int // its index in the manager's writers plus one, or zero

	// See range_queue.go for these.
	firstTicket uint64
	watchers    []*request
}

type scans struct {
	all       ranges.Set
	exclusive ranges.Set
}

// crosses reports whether two claims cross.
func (c Claim) crosses(other Claim) bool {
	switch {
	case c.Range == nil && other.Range == nil:
		return false
	case c.Range == nil:
		return other.crosses(c)
	case other.Range == nil:
		return other.Mode == Exclusive && c.Range.Contains(other.Key)
	default:
		return c.Mode.conflicts(other.Mode) && c.Range.Overlaps(*other.Range)
	}
}

// hasScanned reports whether one of o's ranges has the key in it.
func (o *Owner) hasScanned(key string) bool {
	return o.scans != nil && o.scans.all.Overlaps(ranges.Point(key))
}

// scansCross reports whether one of o's ranges crosses c.
func (o *Owner) scansCross(c Claim) bool {
	switch {
	case o.scans == nil:
		return false
	case c.Range == nil:
		return c.Mode == Exclusive && o.hasScanned(c.Key)
	case c.Mode == Exclusive:
		return o.scans.all.Overlaps(*c.Range)
	default:
		return o.scans.exclusive.Overlaps(*c.Range)
	}
}

// writesCross reports whether one of o's exclusive keys crosses c.
func (m *TransactionManager) writesCross(o *Owner, c Claim) bool {
	if c.Range == nil || o.writerPlace == 0 {
		return false
	}
	if o.written == nil {
		o.written = &ranges.Set{}
		for _, key := range o.lockAcquiredKeys {
			if m.keyVsLocksAcquiredMap[key].writer == o {
				o.written.Add(ranges.Point(key))
			}
		}
	}
	return o.written.Overlaps(*c.Range)
}

// crossingHolders yields the owners, other than o, whose locks cross c.
func (m *TransactionManager) crossingHolders(o *Owner, c Claim) iter.Seq[*Owner] {
	return func(yield func(*Owner) bool) {
		for _, scanner := range m.scanners {
			if scanner != o && scanner.scansCross(c) && !yield(scanner) {
				return
			}
		}
		if c.Range == nil {
			return
		}
		for _, writer := range m.writers {
			if writer != o && m.writesCross(writer, c) && !yield(writer) {
				return
			}
		}
	}
}

func (m *TransactionManager) grantRange(o *Owner, c Claim) {
	if o.scans == nil {
		o.scans = &scans{}
		m.scanners = append(m.scanners, o)
	}
	o.scans.all.Add(*c.Range)
	if c.Mode == Exclusive {
		o.scans.exclusive.Add(*c.Range)
	}
}

// noteExclusiveKey is told of each key that is granted for writing.
func (m *TransactionManager) noteExclusiveKey(o *Owner, key string) {
	if o.writerPlace == 0 {
		m.writers = append(m.writers, o)
		o.writerPlace = len(m.writers)
	}
	if o.written != nil {
		o.written.Add(ranges.Point(key))
	}
}

// releaseRanges forgets o's ranges, and that it was a writer.
func (m *TransactionManager) releaseRanges(o *Owner) {
	if o.scans != nil {
		m.scanners = without(m.scanners, o)
	}
	if o.writerPlace != 0 {
		// There may be thousands of writers, so the last one fills the gap.
		end := len(m.writers) - 1
		last := m.writers[end]
		last.writerPlace = o.writerPlace
		m.writers[o.writerPlace-1] = last
		m.writers[end] = nil
		m.writers = m.writers[:end]
	}
	o.scans = nil
	o.written = nil
	o.writerPlace = 0
}
