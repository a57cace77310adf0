package anomalies

import "example.com/terrace/shared/lab/demo"

var counter = scripts.Anomaly(demo.Anomaly{
	Name:    "counter",
	Rule:    "two increments of 5 make 7",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET counter") == 7 },
	Exhibit: noValidation.trial(),
	Cures:   onEngine(),
})

var onCall = scripts.Anomaly(demo.Anomaly{
	Name:    "on-call",
	Rule:    "somebody is on call",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET alice")+t.Int("GET bob") >= 1 },
	Exhibit: snapshotIsolation.trial(),
	Cures:   onEngine(),
})

var phantom = scripts.Anomaly(demo.Anomaly{
	Name:    "phantom",
	Rule:    "user 7 has two orders at most",
	Holds:   func(t demo.Timeline) bool { return len(t.Results("SCAN order/7/ order/8/")[0].Rows) <= 2 },
	Exhibit: pointValidation.trial(),
	Cures:   onEngine(),
})

var commitMutex = scripts.Anomaly(demo.Anomaly{
	Name:    "commit-mutex",
	Rule:    "a commit that needs no disk does not wait for one that does",
	Holds:   func(t demo.Timeline) bool { return !t.Blocked("T2: COMMIT") && !t.Blocked("T3: COMMIT") },
	Exhibit: versionStamps.trial(),
	Cures:   []demo.Trial{stalling.trial()},
})

var validationGap = scripts.Anomaly(demo.Anomaly{
	Name:    "validation-gap",
	Rule:    plainWrite.Rule,
	Holds:   plainWrite.Holds,
	Exhibit: versionStamps.trial(),
	Cures:   []demo.Trial{stalling.trial()},
})

var hotKey = scripts.Anomaly(demo.Anomaly{
	Name:    "hot-key",
	Rule:    "all three increments count, and none is done twice",
	Holds:   func(t demo.Timeline) bool { return t.Int("GET hits") == 3 && t.Aborts() == 0 },
	Exhibit: versionStamps.trial(),
	Cures:   []demo.Trial{waiting.trial()},
})

var falseConflict = scripts.Anomaly(demo.Anomaly{
	Name:    "false-conflict",
	Rule:    "a transaction that nobody has disturbed commits",
	Holds:   func(t demo.Timeline) bool { return t.Last("T1: COMMIT") == "ok" },
	Exhibit: versionStamps.trial(),
	Cures:   onEngine(),
})
