package lock

import "slices"

// breakDeadlock looks for a cycle of waiting that runs through r. If there is
// one, it aborts one member and returns true.
//
// The waits-for graph is never stored: its edges are what blockers yields.
// A cycle can only form when somebody starts to wait for something, and then
// runs through that request, so there is no need to look at other times.
func (m *TransactionManager) breakDeadlock(r *request) bool {
	if !m.mayBeWaitedFor(r) {
		return false
	}
	cycle := m.pathTo(r.owner, r.owner, map[*Owner]bool{})
	if cycle == nil {
		return false
	}
	// A transaction's caller is ready to retry, and a plain write's is not.
	// Every cycle has a transaction, since nobody else waits while holding locks.
	i := slices.IndexFunc(cycle, func(o *Owner) bool { return o.isTransaction() })
	cycle = slices.Concat(cycle[i:], cycle[:i])

	victim := cycle[0].waiting
	err := victim.conflict(ErrDeadlock, cycle[1])
	for _, o := range cycle {
		err.Cycle = append(err.Cycle, o.Party)
	}
	m.end(victim, err)
	return true
}

// mayBeWaitedFor spares the usual newcomer a search, which in a long queue for
// one key would follow an edge from each waiter to all those before it.
func (m *TransactionManager) mayBeWaitedFor(r *request) bool {
	return r != m.queue[len(m.queue)-1] || slices.ContainsFunc(m.ahead(r), func(earlier *request) bool {
		return slices.Contains(m.holders(earlier.stuck), r.owner)
	})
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
		if rest := m.pathTo(goal, next, seen); rest != nil {
			return slices.Insert(rest, 0, from)
		}
	}
	return nil
}
