package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Decision is one entry that an iterator has met, and its verdict on that entry.
// The entry's bytes are valid only during the call that reports it.
type Decision struct {
	keys.Entry
	Own     bool // whether the entry is a write of the iterator's own transaction
	Verdict Verdict
}

// Explain makes the iterator call report for each entry that it meets from now on.
func (it *DBIter) Explain(report func(Decision)) {
	it.onDecision = report
}

// reportDecision reports the verdict on the current entry, if Explain has asked for that.
func (it *DBIter) reportDecision(key keys.Internal, verdict Verdict) {
	if it.onDecision == nil {
		return
	}
	it.onDecision(Decision{
		Entry:   keys.Entry{Key: key, Value: it.entries.Value()},
		Own:     key.Seq() > ownSeqBase,
		Verdict: verdict,
	})
}
