package isolation

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Verdict says whether a run could have been serial.
type Verdict struct {
	Serializable bool
	Order        []string // if so: the committed transactions, in an equivalent order
	Anomaly      string   // if not: its usual name,
	Reasons      []string // and the evidence
}

func (v Verdict) String() string {
	switch {
	case !v.Serializable:
		return "not serializable, " + v.Anomaly + ": " + strings.Join(v.Reasons, "; ")
	case len(v.Order) == 0:
		return "serializable, as nothing committed"
	default:
		return "serializable, in the order " + strings.Join(v.Order, ", ")
	}
}

func anomaly(name, reason string) Verdict { return Verdict{Anomaly: name, Reasons: []string{reason}} }

// An observation is one key's part of a read.
type observation struct {
	by      *txn
	key     string
	version *write // nil is the key's absence before any write
	read
}

// judge gives the verdict on a finished history.
//
// A value carries its writer's mark, but an absence carries none. If a key was
// absent both when a transaction began and, anew, when it read, either may be
// what it saw. Such a history is serializable if it is under some choice.
func (h *history) judge() (first Verdict, err error) {
	const maxUnsure = 10
	var unsure []*txn
	for _, t := range h.txns {
		sameVersion := func(a, b observation) bool { return a.version == b.version }
		if t.committed != 0 && !slices.EqualFunc(h.observations(t, false), h.observations(t, true), sameVersion) {
			unsure = append(unsure, t)
		}
	}
	// Bit i of a choice is for unsure[i]. Past the limit, the bits go round again.
	for choice := range 1 << min(len(unsure), maxUnsure) {
		var all []observation
		for _, t := range h.txns {
			if i := slices.Index(unsure, t); t.committed != 0 {
				all = append(all, h.observations(t, i >= 0 && choice>>(i%maxUnsure)&1 == 1)...)
			}
		}
		if v := h.judgeGiven(all); v.Serializable {
			return v, nil
		} else if choice == 0 {
			first = v
		}
	}
	if len(unsure) > maxUnsure {
		return first, fmt.Errorf("no verdict: %d transactions found a key absent that was deleted while they ran, and the lab can follow %d; use fewer", len(unsure), maxUnsure)
	}
	return first, nil
}

// observations splits t's reads by key. A scan observes every key in its range
// that anybody ever writes, found or not, which is how phantoms show.
func (h *history) observations(t *txn, fromSnapshot bool) (all []observation) {
	if len(t.reads) == 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(h.byKey))
	for _, r := range t.reads {
		for _, key := range keys {
			if !r.covers(key) {
				continue
			}
			version := r.found[key]
			if version == nil {
				version = h.absence(t, key, r.at, fromSnapshot)
			}
			all = append(all, observation{t, key, version, r})
		}
	}
	return all
}

// absence works out which delete made t find no value, if any did.
func (h *history) absence(t *txn, key string, at int, fromSnapshot bool) *write {
	if own := t.lastWrite(key, at); own != nil && own.isDelete {
		return own
	}
	atRead := h.current(key, at, committed)
	atBegin := h.current(key, t.began, committed)
	dirty := h.current(key, at, func(*write) bool { return true })
	candidates := []*write{atRead, atBegin, dirty}
	if fromSnapshot {
		candidates[0] = atBegin
		candidates[1] = atRead
	}
	for _, w := range candidates {
		if w == nil || w.isDelete {
			return w
		}
	}
	return h.current(key, at, func(w *write) bool { return w.isDelete })
}

func (h *history) judgeGiven(observations []observation) Verdict {
	for _, o := range observations {
		switch w := o.version; {
		case w == nil || w.by == o.by:
		case w.by.committed == 0:
			return anomaly("dirty read (G1a)", fmt.Sprintf("%s read %s as %s had written it, and %[3]s never committed", o.by.name, quote(o.key), w.by.name))
		case !w.isFinal():
			return anomaly("intermediate read (G1b)", fmt.Sprintf("%s read %s as %s had written it, and %[3]s then wrote it again", o.by.name, quote(o.key), w.by.name))
		}
	}
	g := h.graph(observations)
	order, stuck := g.sort()
	if len(stuck) > 0 {
		return describe(g.shortestCycle(stuck))
	}

	// A rollback that writes in place can undo what others wrote.
	for _, o := range observations {
		if own := o.by.lastWrite(o.key, o.at); own != nil && own != o.version {
			return anomaly("dirty write (G0)", fmt.Sprintf("%s wrote %s and then read something else", o.by.name, quote(o.key)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(h.final)) {
		want := h.current(key, forever, committed)
		got := h.final[key]
		switch {
		case got != nil && !committed(got):
			return anomaly("partial transaction", fmt.Sprintf("in the end %s is as %s wrote it, and %[2]s never committed", quote(key), got.by.name))
		case got != want && (got != nil || !want.isDelete):
			return anomaly("dirty write (G0)", fmt.Sprintf("in the end %s is not as its last committed writer left it", quote(key)))
		}
	}

	v := Verdict{Serializable: true}
	for _, t := range order {
		if !t.setUp && (!t.plain || len(t.writes) > 0) {
			v.Order = append(v.Order, t.name)
		}
	}
	return v
}
