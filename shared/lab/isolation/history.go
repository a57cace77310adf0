package isolation

import (
	"fmt"
	"slices"

	"example.com/terrace/shared/shell/script"
)

// A history is what the transactions of one run read and wrote. Its clock ticks
// once for each command that ends.
type history struct {
	txns    []*txn
	open    map[string]*txn // by label
	tries   map[string]int
	writes  []*write // a write's mark is its place here
	byKey   map[string][]*write
	final   map[string]*write // what each key holds in the end; nil if nothing
	clock   int
	started bool // a labelled command has run: the setting up is over

	readPast bool
}

type txn struct {
	name      string
	setUp     bool // it is a plain command from before any transaction
	plain     bool
	began     int
	committed int // when, or zero
	reads     []read
	writes    []*write
}

type write struct {
	by       *txn
	key      string
	isDelete bool
	issued   int
	// When it became what the database holds; zero if it never did. That is
	// at the commit, unless the protocol writes in place.
	installed int
}

// A read is a GET, or a SCAN of the keys that covers accepts.
type read struct {
	at     int
	isScan bool
	covers func(key string) bool
	found  map[string]*write
}

func newHistory() *history {
	return &history{open: map[string]*txn{}, tries: map[string]int{}, byKey: map[string][]*write{}}
}

// txnOf returns the label's transaction, or a new one.
func (h *history) txnOf(label, command string) *txn {
	if t := h.open[label]; t != nil {
		return t
	}
	h.started = h.started || label != ""
	t := &txn{name: label, began: h.clock, plain: label == "", setUp: !h.started}
	if t.plain {
		t.name = "the plain " + command
	} else {
		h.tries[label]++
		if h.tries[label] > 1 {
			t.name = fmt.Sprintf("%s (run %d)", label, h.tries[label])
		}
		h.open[label] = t
	}
	h.txns = append(h.txns, t)
	return t
}

func (h *history) newWrite(t *txn, key string, isDelete bool) (w *write, mark int) {
	w = &write{by: t, key: key, isDelete: isDelete}
	h.writes = append(h.writes, w)
	return w, len(h.writes) - 1
}

// issue notes that a write was accepted.
func (h *history) issue(w *write) {
	w.issued = h.clock
	w.by.writes = append(w.by.writes, w)
	h.byKey[w.key] = append(h.byKey[w.key], w)
}

// lastWrite is t's last write to key before the given time, or nil.
func (t *txn) lastWrite(key string, before int) *write {
	for _, w := range slices.Backward(t.writes) {
		if w.key == key && w.issued < before {
			return w
		}
	}
	return nil
}

// isFinal reports whether w is the one write to its key that its transaction leaves.
func (w *write) isFinal() bool { return w.by.lastWrite(w.key, forever) == w }

const forever = 1 << 30

// current is the write that had most recently been installed at a given time,
// among those that accept lets through. It is nil if there was none.
func (h *history) current(key string, at int, accept func(*write) bool) (last *write) {
	for _, w := range h.byKey[key] {
		if w.installed != 0 && w.installed <= at && accept(w) && (last == nil || w.installed > last.installed) {
			last = w
		}
	}
	return last
}

func committed(w *write) bool { return w.by.committed != 0 }

func quote(key string) string { return script.Brief(key) }
