package anomalies

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A merge walks over all its sources in order, and counts the entries.
type merge func(compare func(a, b keys.Internal) int, sources []iterator.Iterator) (steps int)

func heapMerge(compare func(a, b keys.Internal) int, sources []iterator.Iterator) int {
	steps := 0
	it := iterator.Merge(compare, sources...)
	for it.First(); it.Valid(); it.Next() {
		steps++
	}
	return steps
}

func linearMerge(compare func(a, b keys.Internal) int, sources []iterator.Iterator) int {
	byKey := func(a, b iterator.Iterator) int {
		return compare(a.Key(), b.Key())
	}
	isExhausted := func(source iterator.Iterator) bool {
		return !source.Valid()
	}

	for _, source := range sources {
		source.First()
	}
	steps := 0
	for len(sources) > 0 {
		smallest := slices.MinFunc(sources, byKey)
		smallest.Next()
		sources = slices.DeleteFunc(sources, isExhausted)
		steps++
	}
	return steps
}

// open gives a machine with one command, MERGE k, which merges k sources.
func (m merge) open(shell.Env) (*shell.Machine, error) {
	return demo.MachineOf(shell.Command{Syntax: "MERGE k", Run: m.countComparisons}), nil
}

func (m merge) countComparisons(call *shell.Call) shell.Result {
	k, err := strconv.Atoi(call.Args[0])
	if err != nil {
		return shell.Done(err)
	}

	comparisons := 0
	compare := func(a, b keys.Internal) int {
		comparisons++
		return keys.Compare(a, b)
	}
	steps := m(compare, interleavedSources(k))

	return shell.Result{
		Kind:   shell.Value,
		Value:  fmt.Sprintf("%.1f", float64(comparisons)/float64(steps)),
		Remark: "comparisons for each Next",
	}
}

// interleavedSources returns k sources from which a merge has to take in turn.
func interleavedSources(k int) []iterator.Iterator {
	const keysEach = 50
	var sources []iterator.Iterator
	for source := range k {
		mem := memtable.New()
		for i := range keysEach {
			key := fmt.Appendf(nil, "%03d-%03d", i, source)
			mem.Add(keys.New(key, 1, record.Put), nil)
		}
		sources = append(sources, mem.NewIterator())
	}
	return sources
}
