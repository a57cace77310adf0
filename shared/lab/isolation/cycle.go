package isolation

import "slices"

// shortestCycle returns the shortest cycle through any of the given transactions.
func (g graph) shortestCycle(among []*txn) []edge {
	var shortest []edge
	for _, start := range among {
		cycle := g.cycleThrough(start)
		if cycle == nil {
			continue
		}
		if shortest == nil || len(cycle) < len(shortest) {
			shortest = cycle
		}
	}
	return shortest
}

// cycleThrough searches breadth first for a way from start back to start. It
// returns nil if there is none.
func (g graph) cycleThrough(start *txn) []edge {
	reachedBy := map[*txn]edge{}
	queue := []*txn{start}
	for len(queue) > 0 {
		current := queue[0]
		queue = queue[1:]
		for _, e := range g.edges[current] {
			if e.to == start {
				return traceBack(e, reachedBy)
			}
			if _, reached := reachedBy[e.to]; !reached {
				reachedBy[e.to] = e
				queue = append(queue, e.to)
			}
		}
	}
	return nil
}

// traceBack returns the cycle that ends with the given edge.
func traceBack(last edge, reachedBy map[*txn]edge) []edge {
	cycle := []edge{last}
	for cycle[0].from != last.to {
		previous := reachedBy[cycle[0].from]
		cycle = slices.Insert(cycle, 0, previous)
	}
	return cycle
}

func describeCycle(cycle []edge) Verdict {
	verdict := Verdict{Anomaly: nameOfCycle(cycle)}
	for _, e := range cycle {
		verdict.Reasons = append(verdict.Reasons, e.String())
	}
	return verdict
}

// nameOfCycle tells the anomaly by the kinds of the edges.
func nameOfCycle(cycle []edge) string {
	count := map[edgeKind]int{}
	keys := map[string]bool{}
	for _, e := range cycle {
		count[e.kind]++
		keys[e.key] = true
	}

	switch {
	case count[scanInsert] > 0:
		return "phantom"
	case count[writeWrite] == len(cycle):
		return "dirty write (G0)"
	case count[readWrite] == 0:
		return "circular information flow (G1c)"
	case len(keys) == 1 && count[writeRead] == 0:
		return "lost update"
	case len(keys) == 1:
		return "non-repeatable read"
	case count[readWrite] == 1:
		return "read skew"
	default:
		return "write skew"
	}
}
