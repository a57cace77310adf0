package lock

import (
	"iter"
	"slices"
)

// blockers yields those whom r is waiting for. These are the edges of the
// waits-for graph, which is worked out when needed and never stored.
//
// Of those ahead in the queue it yields only the front one. The others wait for
// the same key, so they close no other cycle, and there may be thousands of them.
func (m *TransactionManager) blockers(r *request) iter.Seq[*Owner] {
	return func(yield func(*Owner) bool) {
		for _, holder := range m.holders(r.claim) {
			if holder != r.owner && !yield(holder) {
				return
			}
		}
		for holder := range m.crossingHolders(r.owner, r.claim) {
			if !yield(holder) {
				return
			}
		}
		if r.watching != nil && !yield(r.watching) {
			return
		}
		if r.claim.Range != nil {
			return
		}
		front := m.queues[r.claim.Key][0]
		if front != r && front.claim.Mode.conflicts(r.claim.Mode) {
			yield(front.owner)
		}
	}
}

// breakDeadlocks aborts one member of each cycle of waiting that runs through r.
// A cycle can form only when somebody starts to wait, or to watch somebody else,
// and then runs through that request. So there is no need to look at other times.
func (m *TransactionManager) breakDeadlocks(r *request) {
	for r.isWaiting() {
		cycle := m.pathTo(r.owner, r.owner, map[*Owner]bool{})
		if cycle == nil {
			return
		}
		i := youngest(cycle)
		cycle = slices.Concat(cycle[i:], cycle[:i]) // now it starts with the victim

		victim := cycle[0].waiting
		err := victim.conflict(ErrDeadlock, cycle[1])
		for _, o := range cycle {
			err.Cycle = append(err.Cycle, o.Party)
		}
		m.abort(victim, err)
	}
}

// youngest picks the victim. It has probably done the least work. And the oldest
// is never picked, so somebody always gets through.
func youngest(cycle []*Owner) (index int) {
	for i, o := range cycle {
		if o.ID > cycle[index].ID {
			index = i
		}
	}
	return index
}

// pathTo returns a chain of owners that starts with from, in which each waits
// for the next and the last for goal. It is nil if there is none.
func (m *TransactionManager) pathTo(goal, from *Owner, seen map[*Owner]bool) []*Owner {
	if from.waiting == nil || seen[from] {
		return nil
	}
	seen[from] = true
	for next := range m.blockers(from.waiting) {
		if next == goal {
			return []*Owner{from}
		}
		rest := m.pathTo(goal, next, seen)
		if rest != nil {
			return slices.Insert(rest, 0, from)
		}
	}
	return nil
}
