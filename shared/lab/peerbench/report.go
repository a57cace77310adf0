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
	queueRate   = "Queue of ten, pops"

	// windowSpace is no rate: it is bytes on the disk for each live byte.
	windowSpace = "Sliding window"
)

type transferWorkload struct {
	name              string
	accounts, clients int
	optimistic        bool
	keysPerTransfer   int // it makes one transfer for so many of --keys
	target            float64
}

var transferWorkloads = []transferWorkload{
	{"Transfers, 10,000 accounts, locking", 10_000, 8, false, 10, 2},
	{"Transfers, 10,000 accounts, optimistic", 10_000, 8, true, 10, 2},
	{"Transfers, 10 accounts, locking", 10, 8, false, 10, 2},
	{"Transfers, 10 accounts, optimistic", 10, 8, true, 10, 2},
	{"Transfers, 2 accounts, 1,000 clients, locking", 2, 1000, false, 50, 5},
	{"Transfers, 2 accounts, 1,000 clients, optimistic", 2, 1000, true, 50, 5},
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
		{queueRate, "", 3},
	}
	for _, w := range transferWorkloads {
		all = append(all, target{w.name, "Badger", w.target})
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
		mine := r.median(terraceName, t.workload)
		theirs := r.median(rival, t.workload)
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

// spaceTable gives the sliding window's disk use as Markdown.
func (r results) spaceTable() string {
	var b strings.Builder
	fmt.Fprintf(&b, "| Disk use ÷ live data | %s |\n|---|%s\n", strings.Join(engineOrder, " | "), strings.Repeat("--:|", len(engineOrder)))
	fmt.Fprintf(&b, "| %s |", windowSpace)
	for _, engine := range engineOrder {
		thousands, spread := r.summary(engine, windowSpace)
		if thousands == 0 {
			b.WriteString(" – |")
		} else {
			fmt.Fprintf(&b, " %.2f ±%.0f%% |", 1000*thousands, 100*spread)
		}
	}
	return b.String() + "\n"
}
