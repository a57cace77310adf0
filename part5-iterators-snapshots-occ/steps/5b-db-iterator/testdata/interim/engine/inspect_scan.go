package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// reportDecision reports the verdict on the current entry, if a trace or Explain has
// asked for that.
func (it *DBIter) reportDecision(key keys.Internal, verdict Verdict) {
	it.db.trace.judged(key, verdict)
	if it.onDecision == nil {
		return
	}
	it.onDecision(Decision{
		Entry:   keys.Entry{Key: key, Value: it.entries.Value()},
		Verdict: verdict,
	})
}
