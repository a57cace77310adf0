package isolation

import (
	"fmt"
	"maps"
	"slices"
)

// An edge says that in any equivalent serial order, from comes before to.
type edge struct {
	from, to *txn
	kind     edgeKind
	key      string
}

// The kinds are in the order in which they make the plainest explanation.
type edgeKind int

const (
	overwrote  edgeKind = iota // to overwrote what from wrote
	readFrom                   // to read what from wrote
	readBefore                 // from read what to overwrote
	missed                     // from scanned past the place where to put a key
)

func (e edge) String() string {
	from := e.from.name
	to := e.to.name
	key := quote(e.key)
	switch e.kind {
	case overwrote:
		return fmt.Sprintf("%s wrote %s before %s overwrote it", from, key, to)
	case readFrom:
		return fmt.Sprintf("%s wrote %s before %s read it", from, key, to)
	case readBefore:
		return fmt.Sprintf("%s read %s before %s overwrote it", from, key, to)
	default:
		return fmt.Sprintf("%s scanned before %s put %s into the range", from, to, key)
	}
}

// A graph is the committed transactions, in commit order, and their dependencies.
type graph struct {
	txns  []*txn
	edges map[*txn][]edge
}

func (h *history) graph(observations []observation) graph {
	g := graph{edges: map[*txn][]edge{}}
	for _, t := range h.txns {
		if t.committed != 0 {
			g.txns = append(g.txns, t)
		}
	}
	slices.SortFunc(g.txns, func(a, b *txn) int { return a.committed - b.committed })
	add := func(from, to *txn, kind edgeKind, key string) {
		if from != to {
			g.edges[from] = append(g.edges[from], edge{from, to, kind, key})
		}
	}

	versions := map[string][]*write{} // each key's, in the order in which they were installed
	for _, key := range slices.Sorted(maps.Keys(h.byKey)) {
		kept := slices.DeleteFunc(slices.Clone(h.byKey[key]), func(w *write) bool { return !committed(w) || !w.isFinal() })
		slices.SortFunc(kept, func(a, b *write) int { return a.installed - b.installed })
		for i := 1; i < len(kept); i++ {
			add(kept[i-1].by, kept[i].by, overwrote, key)
		}
		versions[key] = kept
	}
	for _, o := range observations {
		if o.version != nil && o.version.by == o.by {
			continue
		}
		if o.version != nil {
			add(o.version.by, o.by, readFrom, o.key)
		}
		if later := versions[o.key][slices.Index(versions[o.key], o.version)+1:]; len(later) > 0 {
			kind := readBefore
			if o.isScan && o.found[o.key] == nil && !later[0].isDelete {
				kind = missed
			}
			add(o.by, later[0].by, kind, o.key)
		}
	}
	for _, edges := range g.edges {
		slices.SortStableFunc(edges, func(a, b edge) int { return int(a.kind - b.kind) })
	}
	return g
}

// sort returns an order that respects every edge, as near to commit order as it
// can. Any transactions that are left over are on a cycle, or behind one.
func (g graph) sort() (order, stuck []*txn) {
	incoming := map[*txn]int{}
	for _, edges := range g.edges {
		for _, e := range edges {
			incoming[e.to]++
		}
	}
	for stuck = slices.Clone(g.txns); ; {
		i := slices.IndexFunc(stuck, func(t *txn) bool { return incoming[t] == 0 })
		if i < 0 {
			return order, stuck
		}
		for _, e := range g.edges[stuck[i]] {
			incoming[e.to]--
		}
		order = append(order, stuck[i])
		stuck = slices.Delete(stuck, i, i+1)
	}
}

func (g graph) shortestCycle(among []*txn) (shortest []edge) {
	for _, start := range among {
		// Breadth first, remembering the edge by which each was reached.
		via := map[*txn]edge{}
		for queue := []*txn{start}; len(queue) > 0 && via[start].to == nil; queue = queue[1:] {
			for _, e := range g.edges[queue[0]] {
				if via[e.to].to == nil {
					via[e.to] = e
					queue = append(queue, e.to)
				}
			}
		}
		if via[start].to == nil {
			continue
		}
		cycle := []edge{via[start]}
		for cycle[0].from != start {
			cycle = slices.Insert(cycle, 0, via[cycle[0].from])
		}
		if shortest == nil || len(cycle) < len(shortest) {
			shortest = cycle
		}
	}
	return shortest
}

// describe names a cycle by the kinds of its edges.
func describe(cycle []edge) (v Verdict) {
	count := map[edgeKind]int{}
	oneKey := true
	for _, e := range cycle {
		count[e.kind]++
		oneKey = oneKey && e.key == cycle[0].key
		v.Reasons = append(v.Reasons, e.String())
	}
	switch {
	case count[missed] > 0:
		v.Anomaly = "phantom"
	case count[overwrote] == len(cycle):
		v.Anomaly = "dirty write (G0)"
	case count[readBefore] == 0:
		v.Anomaly = "circular information flow (G1c)"
	case oneKey && count[readFrom] == 0:
		v.Anomaly = "lost update"
	case oneKey:
		v.Anomaly = "non-repeatable read"
	case count[readBefore] == 1:
		v.Anomaly = "read skew"
	default:
		v.Anomaly = "write skew"
	}
	return v
}
