package lock

import (
	"cmp"
	"slices"
)

// A deadlock is a cycle in the waits-for graph. Nobody on it can ever go on:
//
//	T1 holds "a" and wants "b"      T1 ──► T2
//	T2 holds "b" and wants "a"      T1 ◄── T2
//
// Everybody on a cycle is waiting. So a cycle forms when the last of them starts to wait,
// and it runs through that owner. We look for cycles only then, and only from there.

// breakDeadlocks aborts one member of each cycle that runs through a request.
func (m *TransactionManager) breakDeadlocks(r *request) {
	for r.isWaiting() {
		cycle := m.findPath(r.owner, r.owner, map[*Owner]bool{})
		if cycle == nil {
			return
		}
		m.abortYoungest(cycle)
	}
}

// findPath does a depth-first search of the waits-for graph. It returns a list of
// owners that starts with from. Each waits for the next, and the last waits for goal.
// If there is no such path, it returns nil.
//
// It marks in seen each waiting owner that it searches from, and skips those that are marked.
func (m *TransactionManager) findPath(from, goal *Owner, seen map[*Owner]bool) []*Owner {
	if !from.isWaiting() || seen[from] {
		return nil
	}
	seen[from] = true
	for _, next := range m.blockers(from.request) {
		if next == goal {
			return []*Owner{from}
		}
		rest := m.findPath(next, goal, seen)
		if rest != nil {
			return slices.Insert(rest, 0, from)
		}
	}
	return nil
}

// abortYoungest makes the youngest owner on a cycle the victim. It has probably done
// the least work. And the oldest is never picked, so somebody always gets through.
func (m *TransactionManager) abortYoungest(cycle []*Owner) {
	victim := slices.MaxFunc(cycle, func(a, b *Owner) int {
		return cmp.Compare(a.ID, b.ID)
	})

	// The error tells the story from the victim's side, so we turn the cycle to start there.
	start := slices.Index(cycle, victim)
	cycle = slices.Concat(cycle[start:], cycle[:start])

	err := victim.request.conflict(ErrDeadlock, cycle[1])
	for _, owner := range cycle {
		err.Cycle = append(err.Cycle, owner.Party)
	}
	m.abort(victim.request, err)
}
