// Package anomalies shows what goes wrong when readers and writers share one
// mutable table. Each script runs on a naive store, and then on the engine.
package anomalies

import (
	"embed"
	"slices"

	"example.com/terrace/shared/lab/demo"
)

//go:embed scripts
var files embed.FS
var scripts = demo.Scripts(files)

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{readerBehindWriter, updateInPlace}

var readerBehindWriter = scripts.Anomaly(demo.Anomaly{
	Name:    "reader-behind-writer",
	Rule:    "a read does not wait for somebody else's sync",
	Holds:   func(t demo.Timeline) bool { return t.Blocked("WRITER: PUT b 2") && !t.Blocked("READER: GET a") },
	Exhibit: demo.Trial{Title: "one lock around the log and the table, as in part 1", Open: openLocked},
	Cures:   []demo.Trial{{Title: "the engine", Open: openEngine}},
})

var updateInPlace = scripts.Anomaly(demo.Anomaly{
	Name: "update-in-place",
	Rule: "the walk shows a state that once existed",
	Holds: func(t demo.Timeline) bool {
		states := [][]string{{"a=old", "b=old"}, {"a=new", "b=old"}, {"a=new", "b=new"}}
		return slices.ContainsFunc(states, func(state []string) bool { return slices.Equal(state, t.Answers("READER: NEXT")) })
	},
	Exhibit: demo.Trial{Title: "a sorted table whose values are overwritten", Open: openLocked},
	Cures:   []demo.Trial{{Title: "the engine", Open: openEngine}},
})
