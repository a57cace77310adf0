package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Verdict is what a DBIter makes of one entry of the merged stream.
type Verdict int

// Only one of the four reaches the reader.
const (
	Emitted  Verdict = iota
	TooNew           // written after the reader's moment
	Shadowed         // a newer version has settled this key
	Deleted          // a tombstone, which settles the key as absent
)

// Decision is one entry and its verdict. Its bytes last only during the call.
type Decision struct {
	keys.Entry
	Own     bool // the entry is a write of the iterator's own transaction
	Verdict Verdict
}

// Explain has the iterator report on each entry that it meets from now on.
func (it *DBIter) Explain(report func(Decision)) { it.onDecision = report }
