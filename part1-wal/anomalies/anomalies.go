// Package anomalies shows what goes wrong without a proper write-ahead log.
// Each script runs on a naive store, and then on the engine.
package anomalies

import (
	"embed"

	"example.com/terrace/part1-wal/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

//go:embed scripts
var files embed.FS
var scripts = demo.Scripts(files)

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{volatileMemory, memoryBeforeLog, noFsync, textRecords, tornWrite, flippedBit}

var onEngine = []demo.Trial{{Title: "the engine", Open: withFullDisk(commands.Open)}}

var volatileMemory = scripts.Anomaly(demo.Anomaly{
	Name:    "volatile-memory",
	Rule:    "what was read before the crash is there after it",
	Holds:   readsAgree,
	Exhibit: demo.Trial{Title: "a map and nothing else", Open: naive{noLog: true}.open},
	Cures:   onEngine,
})

var memoryBeforeLog = scripts.Anomaly(demo.Anomaly{
	Name:    "memory-before-log",
	Rule:    "what was read before the crash is there after it",
	Holds:   readsAgree,
	Exhibit: demo.Trial{Title: "a store that updates its map, then its log", Open: withFullDisk(naive{memoryFirst: true}.open)},
	Cures:   onEngine,
})

func readsAgree(t demo.Timeline) bool {
	return t.Answers("GET balance")[0] == t.Last("GET balance")
}

var noFsync = scripts.Anomaly(demo.Anomaly{
	Name:    "no-fsync",
	Rule:    "an acknowledged write survives",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET order") == "paid" },
	Exhibit: demo.Trial{Title: "a log that is written but never synced", Open: naive{noSync: true}.open},
	Cures:   onEngine,
})

var textRecords = scripts.Anomaly(demo.Anomaly{
	Name:    "text-records",
	Rule:    "two different writes stay different",
	Holds:   func(t demo.Timeline) bool { return t.Last(`GET "a b"`) == "c" && t.Last("GET a") == `"b c"` },
	Exhibit: demo.Trial{Title: "a log of text lines", Open: naive{}.open},
	Cures:   onEngine,
})

var tornWrite = scripts.Anomaly(demo.Anomaly{
	Name: "torn-write",
	Rule: "the value is the old one or the new one",
	Holds: func(t demo.Timeline) bool {
		return t.Last("GET pin") == "1111" || t.Last("GET pin") == "24682468"
	},
	Exhibit: demo.Trial{Title: "a log whose records have no length", Open: naive{}.open},
	Cures:   onEngine,
})

var flippedBit = scripts.Anomaly(demo.Anomaly{
	Name:    "flipped-bit",
	Rule:    "a read gives the right value or an error",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET name") == "Alice" || t.Last("GET name") == "error" },
	Exhibit: demo.Trial{Title: "a log without checksums", Open: naive{}.open},
	Cures:   onEngine,
})

// withFullDisk adds DISK FULL, which makes the next write to a log fail.
func withFullDisk(open shell.Opener) shell.Opener {
	return func(env shell.Env) (*shell.Machine, error) {
		m, err := open(env)
		if err != nil {
			return nil, err
		}
		m.Commands = append(m.Commands, demo.Action("DISK FULL", func() error {
			env.Sim.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)
			return nil
		}))
		return m, nil
	}
}
