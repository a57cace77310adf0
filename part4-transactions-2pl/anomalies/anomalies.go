// Package anomalies shows what goes wrong when transactions are not isolated.
// Each script runs on an exhibit, a protocol with a flaw, and then on the engine.
package anomalies

import "example.com/terrace/shared/lab/demo"

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{
	partialTransfer, dirtyRead, lostUpdate, writeSkew, earlyUnlockSkew, unsafeUpgrade, deadlock, plainWrite,
}

// exhibits are the flawed protocols that the lab offers, weakest first.
var exhibits = []protocol{noIsolation, earlyUnlock, readUncommitted, readCommitted, keyLocksOnly}

// engineKinds are the engine's own kinds of transaction.
var engineKinds = []protocol{locking, waiting}
