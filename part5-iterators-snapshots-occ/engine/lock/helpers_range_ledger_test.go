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

func ledgerCovers(claim Claim, key string) bool {
	if claim.Range == nil {
		return claim.Key == key
	}
	return claim.Range.Contains(key)
}

// ledgerClashes reports whether two owners cannot hold two claims together.
func ledgerClashes(a, b Claim) bool {
	shareAKey := slices.ContainsFunc(ledgerKeys, func(key string) bool { return ledgerCovers(a, key) && ledgerCovers(b, key) })
	switch {
	case a.Range != nil && b.Range == nil:
		return shareAKey && b.Mode == Exclusive
	case a.Range == nil && b.Range != nil:
		return shareAKey && a.Mode == Exclusive
	default:
		return shareAKey && (a.Mode == Exclusive || b.Mode == Exclusive)
	}
}

func ledgerClashesOverARange(a, b Claim) bool {
	return (a.Range != nil || b.Range != nil) && ledgerClashes(a, b)
}

func matchRanges(c Claim) bool          { return c.Range != nil }
func matchExclusiveRanges(c Claim) bool { return c.Range != nil && c.Mode == Exclusive }
func matchExclusiveKeys(c Claim) bool   { return c.Range == nil && c.Mode == Exclusive }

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
	return ledgerKeysWhere(func(key string) bool {
		return l.has(owner, func(c Claim) bool { return matches(c) && ledgerCovers(c, key) })
	})
}

func ledgerKeysIn(set *ranges.Set) []string {
	return ledgerKeysWhere(func(key string) bool { return set.Overlaps(ranges.Point(key)) })
}

func ledgerKeysWhere(isWanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(ledgerKeys), func(key string) bool { return !isWanted(key) })
}

func (l *ledger) holds(owner *Owner, key string) bool {
	return l.has(owner, func(c Claim) bool { return ledgerCovers(c, key) })
}

func (l *ledger) isInTheWayOf(holder *Owner, claim Claim) bool {
	return l.has(holder, func(c Claim) bool { return ledgerClashes(c, claim) })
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
		if ledgerClashesOverARange(r.claim, claim) && l.isEarlier(r, owner) {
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
