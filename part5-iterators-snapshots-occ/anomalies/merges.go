package anomalies

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/shell"
)

// A merge walks over all its sources in order, and counts the entries.
type merge func(compare func(a, b keys.Internal) int, sources []iterator.Iterator) (steps int)

func heapMerge(compare func(a, b keys.Internal) int, sources []iterator.Iterator) (steps int) {
	it := iterator.Merge(compare, sources...)
	for it.First(); it.Valid(); it.Next() {
		steps++
	}
	return steps
}

func linearMerge(compare func(a, b keys.Internal) int, sources []iterator.Iterator) (steps int) {
	for _, source := range sources {
		source.First()
	}
	for ; len(sources) > 0; steps++ {
		slices.MinFunc(sources, func(a, b iterator.Iterator) int { return compare(a.Key(), b.Key()) }).Next()
		sources = slices.DeleteFunc(sources, func(source iterator.Iterator) bool { return !source.Valid() })
	}
	return steps
}

// openMerges has one command, MERGE k, which merges k interleaved sources.
func openMerges(m merge) shell.Opener {
	run := func(call *shell.Call) shell.Result {
		k, err := strconv.Atoi(call.Args[0])
		if err != nil {
			return shell.Done(err)
		}
		var sources []iterator.Iterator
		for source := range k {
			mem := memtable.New()
			for i := range 50 {
				mem.Add(keys.New(fmt.Appendf(nil, "%03d-%03d", i, source), 1, record.Put), nil)
			}
			sources = append(sources, mem.NewIterator())
		}
		comparisons := 0
		steps := m(func(a, b keys.Internal) int { comparisons++; return keys.Compare(a, b) }, sources)
		return shell.Result{Kind: shell.Value, Value: fmt.Sprintf("%.1f", float64(comparisons)/float64(steps)), Remark: "comparisons for each Next"}
	}
	return func(shell.Env) (*shell.Machine, error) {
		return &shell.Machine{Commands: []shell.Command{{Syntax: "MERGE k", Run: run}}, Close: func() error { return nil }}, nil
	}
}
