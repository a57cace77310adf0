package lock

import (
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A ledger notes what each owner has been granted and what it waits for, in plain lists.
// From those alone, and very slowly, it works out what the manager's functions must return.
type ledger struct {
	owners  []*Owner
	held    map[*Owner][]Claim
	waiting []*request // in the order of arrival
}

// ledgerKeys has a key in every stretch between two bounds of a range that the tests use.
var ledgerKeys = []string{"a", "b", "b\x00", "c", "d", "\xff"}

func covers(claim Claim, key string) bool {
	if claim.Range == nil {
		return claim.Key == key
	}
	return claim.Range.Contains(key)
}

// clashes reports whether two owners cannot hold two claims together.
func clashes(a, b Claim) bool {
	shareAKey := slices.ContainsFunc(ledgerKeys, func(key string) bool { return covers(a, key) && covers(b, key) })
	switch {
	case a.Range != nil && b.Range == nil:
		return shareAKey && b.Mode == Exclusive
	case a.Range == nil && b.Range != nil:
		return shareAKey && a.Mode == Exclusive
	default:
		return shareAKey && (a.Mode == Exclusive || b.Mode == Exclusive)
	}
}

func clashesOverARange(a, b Claim) bool {
	return (a.Range != nil || b.Range != nil) && clashes(a, b)
}

func isRangeClaim(c Claim) bool     { return c.Range != nil }
func isExclusiveRange(c Claim) bool { return c.Range != nil && c.Mode == Exclusive }
func isExclusiveKey(c Claim) bool   { return c.Range == nil && c.Mode == Exclusive }

func (l *ledger) has(owner *Owner, matches func(Claim) bool) bool {
	return slices.ContainsFunc(l.held[owner], matches)
}

// ownersWith lists the owners who hold a matching claim, apart from except.
func (l *ledger) ownersWith(matches func(Claim) bool, except *Owner) []*Owner {
	var owners []*Owner
	for _, owner := range l.owners {
		if owner != except && l.has(owner, matches) {
			owners = append(owners, owner)
		}
	}
	return owners
}

// keysUnder lists the keys that an owner's matching claims cover.
func (l *ledger) keysUnder(owner *Owner, matches func(Claim) bool) []string {
	return keysWhere(func(key string) bool {
		return l.has(owner, func(c Claim) bool { return matches(c) && covers(c, key) })
	})
}

func keysIn(set *ranges.Set) []string {
	return keysWhere(func(key string) bool { return set.Overlaps(ranges.Point(key)) })
}

func keysWhere(isWanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(ledgerKeys), func(key string) bool { return !isWanted(key) })
}

func (l *ledger) holds(owner *Owner, key string) bool {
	return l.has(owner, func(c Claim) bool { return covers(c, key) })
}

func (l *ledger) isInTheWayOf(holder *Owner, claim Claim) bool {
	return l.has(holder, func(c Claim) bool { return clashes(c, claim) })
}

func (l *ledger) isWaitedFor(owner *Owner) bool {
	return slices.ContainsFunc(l.waiting, func(r *request) bool { return r.owner != owner && l.isInTheWayOf(owner, r.claim) })
}

// isEarlier reports whether an owner has to let a request go first.
func (l *ledger) isEarlier(r *request, owner *Owner) bool {
	if l.isWaitedFor(owner) {
		return r.ticket < owner.nextTicketAtFirstLock
	}
	return owner.request == nil || r.ticket < owner.request.ticket
}

func (l *ledger) lastRequestAhead(owner *Owner, claim Claim) *request {
	var last *request
	for _, r := range l.waiting {
		if clashesOverARange(r.claim, claim) && l.isEarlier(r, owner) {
			last = r
		}
	}
	return last
}

func (l *ledger) waitingRanges() int {
	count := 0
	for _, r := range l.waiting {
		if r.claim.Range != nil {
			count++
		}
	}
	return count
}

func (l *ledger) placeIn(queue []*request, owner *Owner) int {
	place := 0
	for i, r := range queue {
		if l.waitingRanges() == 0 || l.isEarlier(r, owner) || l.holds(r.owner, r.claim.Key) {
			place = i + 1
		}
	}
	return place
}

// noteEndedWaits catches up with the waits that the manager has ended.
func (l *ledger) noteEndedWaits() {
	l.waiting = slices.DeleteFunc(l.waiting, func(r *request) bool {
		if !r.isWaiting() && r.err == nil {
			l.held[r.owner] = append(l.held[r.owner], r.claim)
		}
		return !r.isWaiting()
	})
}
