package lock

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// Owners of all kinds ask for random locks, give up and release, all on one goroutine. After
// each step, the manager's records and the answers of its functions must match a ledger.
func TestRandomRequestsKeepEveryRecordAndEveryAnswerRight(t *testing.T) {
	for seed := range uint64(40) {
		run := &ledgerRun{t: t, m: NewTransactionManager(0, nil), random: rand.New(rand.NewPCG(seed, 1))}
		run.held = map[*Owner][]Claim{}
		kinds := []Kind{Waiting, Waiting, PlainWrite, Waiting, NoWait, Waiting, Optimistic}
		for i := range 3 + int(seed/4) {
			run.owners = append(run.owners, run.m.NewOwner(kinds[i%len(kinds)]))
		}

		for range 80 {
			told := len(run.story)
			run.step()
			if len(run.story) == told {
				continue // The step fell to an owner that is waiting.
			}
			run.checkArrivals()
			run.checkHolders()
			run.checkWaits()
			// A question can build an owner's set of exclusive keys, so some runs ask none.
			if seed%4 != 0 {
				run.checkAnswers(run.randomOwner(), run.randomClaim())
			}
		}
	}
}

type ledgerRun struct {
	ledger
	t      *testing.T
	m      *TransactionManager
	random *rand.Rand
	story  []string
}

// expect fails the test, with all the steps so far, unless got is want. It is a function
// because a method cannot have a type parameter.
func expect[T any](run *ledgerRun, what string, want, got T) {
	if !reflect.DeepEqual(want, got) {
		run.t.Fatalf("after these steps:\n%s\n%s\nexpected: %v\ngot:      %v", strings.Join(run.story, "\n"), what, want, got)
	}
}

func sortedIDs(owners ...*Owner) []uint64 {
	var ids []uint64
	for _, owner := range owners {
		if owner != nil {
			ids = append(ids, owner.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func ticketsOf(requests ...*request) []uint64 {
	var tickets []uint64
	for _, r := range requests {
		if r != nil {
			tickets = append(tickets, r.ticket)
		}
	}
	return tickets
}

func (run *ledgerRun) randomOwner() *Owner { return run.owners[run.random.IntN(len(run.owners))] }

func (run *ledgerRun) randomClaim() Claim {
	mode := Mode(run.random.IntN(2))
	if run.random.IntN(3) > 0 {
		return Claim{Key: ledgerKeys[run.random.IntN(len(ledgerKeys))], Mode: mode}
	}
	bounds := []string{"", "b", "b\x00", "c", "d", "\xff", ""}
	first := run.random.IntN(len(bounds) - 1)
	end := min(first+1+run.random.IntN(3), len(bounds)-1)
	return Claim{Range: &ranges.Range{Lower: bounds[first], Upper: bounds[end]}, Mode: mode}
}

func (run *ledgerRun) step() {
	owner := run.randomOwner()
	isLeaving := run.random.IntN(4) == 0
	switch {
	case owner.isWaiting() && isLeaving:
		run.story = append(run.story, fmt.Sprint(owner.ID, " gives up"))
		run.m.giveUp(owner.request, errAbandoned)
	case isLeaving:
		run.story = append(run.story, fmt.Sprint(owner.ID, " releases its locks"))
		run.m.ReleaseAllLocks(owner)
		delete(run.held, owner)
	case !owner.isWaiting():
		run.ask(owner, run.randomClaim())
	}
	run.noteEndedWaits()
}

// ask calls grantOrEnqueue, and checks where the claim ends up.
func (run *ledgerRun) ask(owner *Owner, claim Claim) {
	run.story = append(run.story, fmt.Sprintf("%d asks for %v, %v", owner.ID, claim, claim.Mode))
	ticket := run.m.arrivals.nextTicket()
	firstTicket := owner.nextTicketAtFirstLock
	if len(run.held[owner]) == 0 {
		firstTicket = ticket
	}
	place := run.placeIn(run.m.queues[claim.Key], owner)
	if claim.Range == nil && run.holds(owner, claim.Key) {
		place = 0
	}
	holders := run.ownersWith(func(c Claim) bool { return ledgerClashes(c, claim) }, owner)
	isFree := place == 0 && holders == nil && run.lastRequestAhead(owner, claim) == nil

	r, err := run.m.grantOrEnqueue(owner, claim)

	expect(run, "the owner's nextTicketAtFirstLock", firstTicket, owner.nextTicketAtFirstLock)
	isGranted := r == nil && err == nil
	nobodyHasLeft := len(run.m.arrivals.requests) == len(run.waiting)+len(ticketsOf(r))
	if isFree || nobodyHasLeft {
		expect(run, "whether the claim is granted at once", isFree, isGranted)
	}
	if isGranted {
		run.held[owner] = append(run.held[owner], claim)
	}
	if r == nil {
		return
	}
	run.waiting = append(run.waiting, r)
	expect(run, "the request's ticket", ticket, r.ticket)
	expect(run, "the next ticket", ticket+1, run.m.arrivals.nextTicket())
	if !nobodyHasLeft {
		return
	}
	expect(run, "the request's firstBlocker", run.m.blockers(r)[0].ID, r.firstBlocker.ID)
	if claim.Range == nil {
		expect(run, "the request's place in its queue", place, slices.Index(run.m.queues[claim.Key], r))
	}
	var watched *Owner
	if place == 0 {
		watched = run.m.rangeBlocker(owner, claim)
	}
	expect(run, "whom the request watches", sortedIDs(watched), sortedIDs(r.watching))
}

func (run *ledgerRun) checkArrivals() {
	expect(run, "the tickets in m.arrivals", ticketsOf(run.waiting...), ticketsOf(run.m.arrivals.requests...))
	expect(run, "m.arrivals.rangeCount", run.waitingRanges(), run.m.arrivals.rangeCount)
	_, hasQueue := run.m.queues[""]
	_, hasLock := run.m.keyVsLocksAcquiredMap[""]
	expect(run, `whether the queues or the lock table have the key ""`, false, hasQueue || hasLock)
}

func (run *ledgerRun) checkHolders() {
	expect(run, "m.scanners", sortedIDs(run.ownersWith(matchRanges, nil)...), sortedIDs(run.m.scanners...))
	expect(run, "m.writers", sortedIDs(run.ownersWith(matchExclusiveKeys, nil)...), sortedIDs(run.m.writers...))
	for _, owner := range run.owners {
		expect(run, "whether an owner has scans", run.has(owner, matchRanges), owner.scans != nil)
		expect(run, "an owner's isWriter", run.has(owner, matchExclusiveKeys), owner.isWriter)

		// The sets take longest to check, and a fault in one stays until its owner releases.
		if len(run.story)%4 != 0 {
			continue
		}
		if owner.scans != nil {
			expect(run, "the keys in an owner's scans.all", run.keysUnder(owner, matchRanges), ledgerKeysIn(&owner.scans.all))
			expect(run, "the keys in an owner's scans.exclusive", run.keysUnder(owner, matchExclusiveRanges), ledgerKeysIn(&owner.scans.exclusive))
		}
		if owner.exclusiveKeys != nil {
			expect(run, "an owner's exclusiveKeys", run.keysUnder(owner, matchExclusiveKeys), ledgerKeysIn(owner.exclusiveKeys))
		}
	}
}

func (run *ledgerRun) checkWaits() {
	watches := 0
	for _, owner := range run.owners {
		watches += len(owner.watchers)
	}
	for _, r := range run.waiting {
		want := run.ownersWith(func(c Claim) bool { return ledgerClashes(c, r.claim) }, r.owner)
		queue := run.m.queues[r.claim.Key]
		isFirst := r.claim.Range != nil || queue[0] == r
		if isFirst && r.watching == nil {
			holders := run.ownersWith(func(c Claim) bool { return c.Range == nil && r.claim.Range == nil && ledgerClashes(c, r.claim) }, r.owner)
			expect(run, "whether a request that watches nobody has a holder of its key to wait for", true, holders != nil)
		}
		if r.watching != nil {
			watches--
			want = append(want, r.watching)
			expect(run, "whether a request is among the watchers of the owner that it watches", true, slices.Contains(r.watching.watchers, r))
			wantsToo := r.watching.isWaiting() && ledgerClashes(r.watching.request.claim, r.claim)
			expect(run, "whether a watched owner is still in the way", true, wantsToo || run.isInTheWayOf(r.watching, r.claim))
		}
		got := run.m.blockers(r)
		if !isFirst && ledgerClashes(queue[0].claim, r.claim) && !slices.Contains(want, queue[0].owner) {
			want = append(want, queue[0].owner)
			expect(run, "the last of a request's blockers, which must be the front of its queue", sortedIDs(queue[0].owner), sortedIDs(got[max(len(got)-1, 0):]...))
		}
		expect(run, "a request's blockers", slices.Compact(sortedIDs(want...)), slices.Compact(sortedIDs(got...)))
		holders := run.m.conflictingHolders(r.owner, r.claim)
		expect(run, "the first of a request's blockers, which must be the holders of its key", sortedIDs(holders...), sortedIDs(got[:len(holders)]...))
	}
	expect(run, "how many more watchers the owners list than there are watches", 0, watches)
}

// checkAnswers asks the manager's functions about an owner and a claim.
func (run *ledgerRun) checkAnswers(owner *Owner, claim Claim) {
	m := run.m
	run.story = append(run.story, fmt.Sprintf("(the question is about %d and %v, %v)", owner.ID, claim, claim.Mode))
	defer func() { run.story = run.story[:len(run.story)-1] }()

	isInTheWay := func(c Claim) bool { return ledgerClashesOverARange(c, claim) }
	isRangeInTheWay := func(c Claim) bool { return c.Range != nil && isInTheWay(c) }
	expect(run, "hasRangeInTheWayOf", run.has(owner, isRangeInTheWay), owner.hasRangeInTheWayOf(claim))
	holders := m.rangeConflictHolders(owner, claim)
	expect(run, "rangeConflictHolders", sortedIDs(run.ownersWith(isInTheWay, owner)...), slices.Compact(sortedIDs(holders...)))
	scanners := run.ownersWith(isRangeInTheWay, owner)
	expect(run, "the first of rangeConflictHolders, which must be the scanners", sortedIDs(scanners...), sortedIDs(holders[:len(scanners)]...))

	expect(run, "isWaitedFor", run.isWaitedFor(owner), m.isWaitedFor(owner))
	for _, r := range run.waiting {
		expect(run, "whether a waiting request is below ticketCutoff", run.isEarlier(r, owner), r.ticket < m.ticketCutoff(owner))
		if r.owner != owner {
			expect(run, "isWaitingForLockOf, for a waiting request", run.isInTheWayOf(owner, r.claim), m.isWaitingForLockOf(r, owner))
		}
	}
	ahead := run.lastRequestAhead(owner, claim)
	expect(run, "the ticket of lastRequestAhead", ticketsOf(ahead), ticketsOf(m.lastRequestAhead(owner, claim)))
	if ahead != nil {
		holders = []*Owner{ahead.owner}
	}
	expect(run, "rangeBlocker", sortedIDs(holders[max(len(holders)-1, 0):]...), sortedIDs(m.rangeBlocker(owner, claim)))

	listed := ledger{held: map[*Owner][]Claim{owner: m.claimsOf(owner)}}
	expect(run, "the keys in the ranges of claimsOf", run.keysUnder(owner, matchRanges), listed.keysUnder(owner, matchRanges))
	expect(run, "the exclusive keys of claimsOf", run.keysUnder(owner, matchExclusiveKeys), listed.keysUnder(owner, matchExclusiveKeys))
	expect(run, "whether claimsOf has an exclusive range", false, listed.has(owner, matchExclusiveRanges))

	if claim.Range != nil {
		expect(run, "goesFirst", true, m.goesFirst(owner, claim))
		return
	}
	holds := run.holds(owner, claim.Key)
	expect(run, "holds", holds, m.holds(owner, claim.Key))
	if !owner.isWaiting() {
		place := run.placeIn(m.queues[claim.Key], owner)
		expect(run, "placeInQueue", place, m.placeInQueue(owner, claim.Key))
		expect(run, "goesFirst", place == 0 || holds, m.goesFirst(owner, claim))
	}
}
