package anomalies

import (
	"math"
	"slices"
	"strconv"

	"example.com/terrace/shared/lab/demo"
)

var sevenPlaces = scripts.Anomaly(demo.Anomaly{
	Name:    "seven-places",
	Rule:    "a key appears once, in its newest version",
	Holds:   func(t demo.Timeline) bool { return t.Last("EXPLAIN SCAN") == "k=memtable" },
	Exhibit: reader{scan: everyVersion}.trial("a scan that returns the merged stream as it is"),
	Cures:   []demo.Trial{reader{}.trial("the engine")},
})

var tombstoneSkipped = scripts.Anomaly(demo.Anomaly{
	Name: "tombstone-skipped",
	Rule: "banana is there at 90, and gone at 120",
	Holds: func(t demo.Timeline) bool {
		return t.Last("S120: EXPLAIN SCAN a d") == "apple=red cherry=dark" &&
			t.Last("S90: EXPLAIN SCAN a d") == "apple=green banana=yellow cherry=dark"
	},
	Exhibit: reader{scan: firstValue}.trial("a scan that steps over tombstones"),
	Cures:   []demo.Trial{reader{}.trial("the engine")},
})

var mergeCost = scripts.Anomaly(demo.Anomaly{
	Name: "merge-cost",
	Rule: "a step costs at most 2 log₂ K comparisons",
	Holds: func(t demo.Timeline) bool {
		comparisons, err := strconv.ParseFloat(t.Last("MERGE 256"), 64)
		return err == nil && comparisons <= 2*math.Log2(256)
	},
	Exhibit: demo.Trial{Title: "part 3's merge, which looks at every source", Open: openMerges(linearMerge)},
	Cures:   []demo.Trial{{Title: "the engine's heap", Open: openMerges(heapMerge)}},
})

var movingIterator = scripts.Anomaly(demo.Anomaly{
	Name: "moving-iterator",
	Rule: "the iterator shows the moment at which it was opened",
	Holds: func(t demo.Timeline) bool {
		return slices.Equal(t.Answers("READER: NEXT"), []string{"a=old", "b=old", "c=old"})
	},
	Exhibit: reader{drifting: true}.trial("a cursor that remembers only its last key"),
	Cures:   []demo.Trial{reader{}.trial("the engine")},
})

var snapshotForgotten = scripts.Anomaly(demo.Anomaly{
	Name:    "snapshot-forgotten",
	Rule:    "the snapshot reads 1, and the present finds nothing",
	Holds:   func(t demo.Timeline) bool { return t.Last("S1: GET a") == "1" && t.Last("GET a") == "not found" },
	Exhibit: demo.Trial{Title: "a compaction that is not told of snapshots", Open: openForgetful},
	Cures:   []demo.Trial{{Title: "the engine", Open: optimistic.open}},
})

var longLivedSnapshot = scripts.Anomaly(demo.Anomaly{
	Name:    "long-lived-snapshot",
	Rule:    "the same data takes about the same space",
	Holds:   spaceIsSteady,
	Exhibit: reader{}.trial("the engine, with a snapshot that is never released"),
	Cures:   []demo.Trial{{Title: "the engine, after RELEASE", Open: reader{}.open, Script: scripts.Named("long-lived-snapshot") + "S1: RELEASE\nCOMPACT\nDISK\n"}},
})

var leakedIterator = scripts.Anomaly(demo.Anomaly{
	Name:    "leaked-iterator",
	Rule:    longLivedSnapshot.Rule,
	Holds:   spaceIsSteady,
	Exhibit: reader{}.trial("the engine, with an iterator that is never closed"),
	Cures:   []demo.Trial{{Title: "the engine, after CLOSE", Open: reader{}.open, Script: scripts.Named("leaked-iterator") + "READER: CLOSE\nDISK\n"}},
})

func spaceIsSteady(t demo.Timeline) bool {
	before, err := strconv.Atoi(t.Answers("DISK")[0])
	return err == nil && t.Int("DISK") < before*5/4
}
