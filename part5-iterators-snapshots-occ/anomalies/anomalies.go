// Package anomalies shows what goes wrong with ranges, snapshots and optimistic
// transactions, and runs part 4's anomalies again under every kind of
// transaction. Each script runs on an exhibit with a flaw, and then on the engine.
package anomalies

import "example.com/terrace/shared/lab/demo"

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{
	sevenPlaces, tombstoneSkipped, mergeCost, movingIterator,
	snapshotForgotten, longLivedSnapshot, leakedIterator,
	counter, onCall, phantom, commitMutex, validationGap, hotKey, falseConflict,
	partialTransfer, dirtyRead, lostUpdate, writeSkew, earlyUnlockSkew, unsafeUpgrade, deadlock, plainWrite,
}

// exhibits are the flawed protocols that the lab offers, weakest first.
var exhibits = []protocol{
	noIsolation, earlyUnlock, readUncommitted, readCommitted, snapshotIsolation, keyLocksOnly, pointValidation,
}

// engineKinds are the engine's own kinds of transaction.
var engineKinds = []protocol{locking, waiting, optimistic}
