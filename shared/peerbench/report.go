package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	fillOrdered = "Fill in order, unsynced"
	fillRandom  = "Fill at random, unsynced"
	readRandom  = "Read at random"
	readAbsent  = "Read absent keys"
	scanAll     = "Scan, entries"
	seekNext    = "Seek, then 10 Next"
	syncedOne   = "Synced writes, 1 writer"
	syncedEight = "Synced writes, 8 writers"
)

var transferWorkloads = []struct {
	name       string
	accounts   int
	optimistic bool
}{
	{"Transfers, 10,000 accounts, locking", 10_000, false},
	{"Transfers, 10,000 accounts, optimistic", 10_000, true},
	{"Transfers, 10 accounts, locking", 10, false},
	{"Transfers, 10 accounts, optimistic", 10, true},
}

// A target is how Terrace should compare on one workload. No rival means the best.
type target struct {
	workload, rival string
	ratio           float64
}

func targets() []target {
	all := []target{
		{fillOrdered, "goleveldb", 1.3}, {fillRandom, "goleveldb", 1.3},
		{readRandom, "", 1.2}, {readAbsent, "", 1.2}, {scanAll, "", 1.2}, {seekNext, "", 1.2},
		{syncedOne, "", 0.9}, {syncedEight, "", 0.9},
	}
	for _, w := range transferWorkloads {
		all = append(all, target{w.name, "Badger", 2})
	}
	return all
}

// results is each round's rates, by engine.
type results map[string][]rates

// summary is the median in thousands a second, and half the range as a share of it.
func (r results) summary(engine, workload string) (median, spread float64) {
	var all []float64
	for _, round := range r[engine] {
		if rate, ok := round[workload]; ok {
			all = append(all, rate/1000)
		}
	}
	if len(all) == 0 {
		return 0, 0
	}
	slices.Sort(all)
	median = (all[(len(all)-1)/2] + all[len(all)/2]) / 2
	return median, (all[len(all)-1] - all[0]) / 2 / median
}

func (r results) median(engine, workload string) float64 {
	median, _ := r.summary(engine, workload)
	return median
}

func figure(thousands float64) string {
	if thousands < 100 {
		return fmt.Sprintf("%.1f", thousands)
	}
	return fmt.Sprintf("%.0f", thousands)
}

// table gives the results as Markdown.
func (r results) table() string {
	var b strings.Builder
	fmt.Fprintf(&b, "| Thousands a second | %s | Ratio | Target |\n|---|%s---|---|\n", strings.Join(engineOrder, " | "), strings.Repeat("--:|", len(engineOrder)))
	for _, t := range targets() {
		fmt.Fprintf(&b, "| %s |", t.workload)
		rival := t.rival
		for _, engine := range engineOrder {
			median, spread := r.summary(engine, t.workload)
			if median == 0 {
				b.WriteString(" – |")
				continue
			}
			fmt.Fprintf(&b, " %s ±%.0f%% |", figure(median), 100*spread)
			if t.rival == "" && engine != terraceName && median > r.median(rival, t.workload) {
				rival = engine
			}
		}
		mine, theirs := r.median(terraceName, t.workload), r.median(rival, t.workload)
		switch {
		case mine == 0 || theirs == 0:
			b.WriteString(" – | – |\n")
		case mine/theirs >= t.ratio:
			fmt.Fprintf(&b, " %.2f× %s | %g×, met |\n", mine/theirs, rival, t.ratio)
		default:
			fmt.Fprintf(&b, " %.2f× %s | %g×, **missed** |\n", mine/theirs, rival, t.ratio)
		}
	}
	return b.String()
}
