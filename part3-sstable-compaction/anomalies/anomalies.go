// Package anomalies shows what goes wrong when data is spread over tables
// without care. Each script runs on a naive store, and then on the engine.
package anomalies

import (
	"embed"
	"strconv"

	"example.com/terrace/shared/lab/demo"
)

//go:embed scripts
var files embed.FS
var scripts = demo.Scripts(files)

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{noTombstone, tombstoneDroppedEarly, oldestFirst, logDeletedEarly, noFilter}

var onEngine = []demo.Trial{{Title: "the engine", Open: openEngine}}

var noTombstone = scripts.Anomaly(demo.Anomaly{
	Name:    "no-tombstone",
	Rule:    "a deleted key stays deleted",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET z") == "not found" },
	Exhibit: demo.Trial{Title: "a store that deletes from the memtable", Open: pile{noTombstones: true}.open},
	Cures:   onEngine,
})

var tombstoneDroppedEarly = scripts.Anomaly(demo.Anomaly{
	Name:    "tombstone-dropped-early",
	Rule:    "a deleted key stays deleted",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET z") == "not found" },
	Exhibit: demo.Trial{Title: "a merge that drops every tombstone", Open: pile{}.open},
	Cures:   onEngine,
})

var oldestFirst = scripts.Anomaly(demo.Anomaly{
	Name:    "oldest-first",
	Rule:    "a read gives the newest value",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET price") == "12" },
	Exhibit: demo.Trial{Title: "a read that tries tables in the order of their names", Open: pile{oldestFirst: true}.open},
	Cures:   onEngine,
})

var logDeletedEarly = scripts.Anomaly(demo.Anomaly{
	Name:    "log-deleted-early",
	Rule:    "an acknowledged write survives",
	Holds:   func(t demo.Timeline) bool { return t.Last("GET order") == "paid" },
	Exhibit: demo.Trial{Title: "a flush that starts by deleting the log", Open: openHasty},
	Cures:   onEngine,
})

var noFilter = scripts.Anomaly(demo.Anomaly{
	Name: "no-filter",
	Rule: "an absent key costs next to no blocks, however much is stored",
	Holds: func(t demo.Timeline) bool {
		blocks, err := strconv.ParseFloat(t.Last("MISS 1000"), 64)
		return err == nil && blocks < 0.1
	},
	Exhibit: demo.Trial{Title: "tables with no filter, never compacted", Open: pile{}.open},
	Cures:   onEngine,
})
