package lock

// The waits-for graph has an arrow from each waiting owner to each owner in its way:
//
//	T3 ──► T1 ──► T2       T3 waits for T1, which waits for T2
//
// We work out the arrows when we need them, from the lock table and the wait queues.
// Only one kind is stored: the arrow from a request to the owner that it is watching.

// blockers lists the owners that a request is directly waiting for.
func (m *TransactionManager) blockers(r *request) []*Owner {
	blockers := m.conflictingHolders(r.owner, r.claim)
	blockers = append(blockers, m.rangeConflictHolders(r.owner, r.claim)...)
	if r.watching != nil {
		blockers = append(blockers, r.watching)
	}
	if r.claim.isRange() {
		return blockers
	}

	// The request also waits for those ahead of it in the queue. In the example below, that
	// is T3's only arrow, since T3 could share the lock with T1:
	//
	//	held by T1, shared   queue: T2 exclusive, T3 shared     T3 ──► T2 ──► T1
	//
	// There may be thousands ahead, so we add an arrow only to the front one. Those in the
	// middle are held up by the same owners as the front one, so they lead nowhere new.
	// If the front one is shared and so is this one, their arrows are the same already.
	front := m.queues[r.claim.Key][0]
	if front != r && front.claim.Mode.conflictsWith(r.claim.Mode) {
		blockers = append(blockers, front.owner)
	}
	return blockers
}

// allInTheWay lists those whom an owner waits for, then those whom they wait for,
// and so on. If the owner is not waiting, the list is empty.
func (m *TransactionManager) allInTheWay(owner *Owner) []*Owner {
	// This is a breadth-first search. The list grows while we walk along it.
	reached := []*Owner{owner}
	seen := map[*Owner]bool{owner: true}
	for i := 0; i < len(reached); i++ {
		if !reached[i].isWaiting() {
			continue
		}
		for _, blocker := range m.blockers(reached[i].request) {
			if !seen[blocker] {
				seen[blocker] = true
				reached = append(reached, blocker)
			}
		}
	}
	return reached[1:]
}
