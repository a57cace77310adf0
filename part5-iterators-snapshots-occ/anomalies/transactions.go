package anomalies

import "example.com/terrace/shared/lab/demo"

var partialTransfer = scripts.Anomaly(demo.Anomaly{
	Name:    "partial-transfer",
	Rule:    "the accounts add up to 1000",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET account_A")+t.Int("GET account_B") == 1000 },
	Exhibit: noIsolation.trial(),
	Cures:   onEngine(locking.instead("partial-transfer-commit", "with the crash inside the commit")),
})

var dirtyRead = scripts.Anomaly(demo.Anomaly{
	Name:    "dirty-read",
	Rule:    "T2 reads only what was committed",
	Holds:   func(t demo.Timeline) bool { return t.Last("T2: GET balance") == "50" },
	Exhibit: noIsolation.trial(),
	Cures:   onEngine(),
})

var lostUpdate = scripts.Anomaly(demo.Anomaly{
	Name:    "lost-update",
	Rule:    "50 + 20 + 30 makes 100",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET balance") == 100 },
	Exhibit: readCommitted.trial(),
	Cures:   onEngine(waiting.instead("lost-update-for-update", "with FOR UPDATE")),
})

var writeSkew = scripts.Anomaly(demo.Anomaly{
	Name:    "write-skew",
	Rule:    "x + y is not below 0",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET x")+t.Int("GET y") >= 0 },
	Exhibit: readCommitted.trial(),
	Cures:   onEngine(),
})

var earlyUnlockSkew = scripts.Anomaly(demo.Anomaly{
	Name:    "early-unlock",
	Rule:    writeSkew.Rule,
	Holds:   writeSkew.Holds,
	Exhibit: earlyUnlock.trial(),
	Cures:   onEngine(),
})

var unsafeUpgrade = scripts.Anomaly(demo.Anomaly{
	Name:    "unsafe-upgrade",
	Rule:    "two increments of 5 make 7",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET counter") == 7 },
	Exhibit: anyLockWillDo.trial(),
	Cures:   onEngine(),
})

var deadlock = scripts.Anomaly(demo.Anomaly{
	Name:    "deadlock",
	Rule:    "both transactions come to an end",
	Holds:   func(t demo.Timeline) bool { return t.Last("T1: COMMIT") != "" && t.Last("T2: COMMIT") != "" },
	Exhibit: mutexPerKey.trial(),
	Cures:   onEngine(),
})

var plainWrite = scripts.Anomaly(demo.Anomaly{
	Name:    "plain-write",
	Rule:    "the PUT comes after T1, making 100, or before it, making 120",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET balance") == 100 || t.Int("GET balance") == 120 },
	Exhibit: keyLocksOnly.trial(),
	Cures:   onEngine(),
})
