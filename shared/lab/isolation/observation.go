package isolation

import "slices"

// An observation says which version of one key a read saw.
type observation struct {
	by      *txn
	key     string
	version *write // nil is the key's absence before any write
	read    read
}

// A readPoint is a guess at the time as of which a transaction reads.
type readPoint int

const (
	atEachRead readPoint = iota // as under 2PL
	atBegin                     // as from a snapshot
)

// observations splits t's reads by key. A scan observes every key in its range
// that anybody ever writes, found or not, which is how phantoms show.
func (h *history) observations(t *txn, guess readPoint) []observation {
	if len(t.reads) == 0 {
		return nil
	}

	var all []observation
	keys := h.writtenKeys()
	for _, r := range t.reads {
		for _, key := range keys {
			if !r.covers(key) {
				continue
			}
			version := r.found[key]
			if version == nil {
				version = h.explainAbsence(t, key, r.at, guess)
			}
			all = append(all, observation{by: t, key: key, version: version, read: r})
		}
	}
	return all
}

// explainAbsence works out which delete made t find no value. It returns nil if
// the key had not been written yet.
func (h *history) explainAbsence(t *txn, key string, at tick, guess readPoint) *write {
	own := t.lastWrite(key, at)
	if own != nil && own.isDelete {
		return own
	}

	whenRead := h.latest(key, at, isCommitted)
	whenBegun := h.latest(key, t.began, isCommitted)
	uncommitted := h.latest(key, at, anyWrite)
	candidates := []*write{whenRead, whenBegun, uncommitted}
	if guess == atBegin {
		candidates = []*write{whenBegun, whenRead, uncommitted}
	}

	for _, w := range candidates {
		if w == nil || w.isDelete {
			return w
		}
	}
	return h.latest(key, at, isDelete)
}

// isAmbiguous reports whether what t observed depends on the guess.
//
// A value carries its writer's mark, but an absence carries none. Say that a
// key is absent when T1 begins, is then put and deleted, and T1 finds nothing.
// T1 may have seen either absence.
func (h *history) isAmbiguous(t *txn) bool {
	sameVersion := func(a, b observation) bool {
		return a.version == b.version
	}
	return !slices.EqualFunc(h.observations(t, atEachRead), h.observations(t, atBegin), sameVersion)
}
