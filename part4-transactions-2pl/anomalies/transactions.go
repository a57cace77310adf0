package anomalies

import "example.com/terrace/shared/lab/demo"

var partialTransfer = demo.Anomaly{
	Script:  load("partial-transfer"),
	Exhibit: noIsolation.trial(),
	Cures:   onEngine(locking.variant("partial-transfer-commit", "with the crash inside the commit")),
}

var dirtyRead = demo.Anomaly{
	Script:  load("dirty-read"),
	Exhibit: noIsolation.trial(),
	Cures:   onEngine(),
}

var lostUpdate = demo.Anomaly{
	Script:  load("lost-update"),
	Exhibit: readCommitted.trial(),
	Cures:   onEngine(waiting.variant("lost-update-for-update", "with FOR UPDATE")),
}

var writeSkew = demo.Anomaly{
	Script:  load("write-skew"),
	Exhibit: readCommitted.trial(),
	Cures:   onEngine(),
}

var earlyUnlockSkew = demo.Anomaly{
	Script:  load("early-unlock"),
	Exhibit: earlyUnlock.trial(),
	Cures:   onEngine(),
}

var unsafeUpgrade = demo.Anomaly{
	Script:  load("unsafe-upgrade"),
	Exhibit: anyLockWillDo.trial(),
	Cures:   onEngine(),
}

var deadlock = demo.Anomaly{
	Script:  load("deadlock"),
	Exhibit: mutexPerKey.trial(),
	Cures:   onEngine(),
}

var plainWrite = demo.Anomaly{
	Script:  load("plain-write"),
	Exhibit: keyLocksOnly.trial(),
	Cures:   onEngine(),
}
