package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

func (t tracer) judged(key keys.Internal, verdict Verdict) {
	if t != nil {
		t(VerdictEvent{Key: key, Verdict: verdict})
	}
}
