package garbage_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/garbage"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
)

// A layer is a table that may be stacked with others, and what it says of one key.
type layer struct {
	name     string
	meta     *table.Meta
	estimate table.Estimate
	isFound  bool // whether a search finds a version of the key
	isBroken bool // whether its reader cannot be had
}

func (l layer) String() string { return l.name }

// layersOfEveryKind writes a table for each thing that a table may say of a key. The
// filter of the letters must have a false positive for that key.
func (o *olderTables) layersOfEveryKind(key []byte) []layer {
	var layers []layer
	add := func(name string, isFound bool, entries ...keys.Entry) *layer {
		o.add(0, entries...)
		layers = append(layers, layer{name: name, meta: o.version.Levels[0][0], isFound: isFound})
		return &layers[len(layers)-1]
	}
	add("rules it out", false, put([]byte("a"), 1, smallValue), put([]byte("z"), 2, smallValue))
	add("has a false positive", false, letters()...)
	add("has a small value", true, put(key, 1<<50, smallValue))
	add("has a tombstone", true, tombstone(key, 1<<50))
	add("has a large value", true, put(key, 1, 20_000))
	add("has a larger value", true, put(key, 1, 30_000))
	unreadable := add("has a block that cannot be read", false, put(key, 1, smallValue)).meta
	o.loadFiltersAndIndexes()
	o.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, filename.Table(unreadable.Number)) {
			return simdisk.ErrIO
		}
		return nil
	})

	for i := range layers {
		reader, err := o.cache.Reader(layers[i].meta)
		require.NoError(o.t, err)
		layers[i].estimate = reader.Estimate(key)
	}
	missing := &table.Meta{Number: 98, Size: 500, Smallest: key, Largest: key}
	missingElsewhere := &table.Meta{Number: 99, Size: 500, Smallest: []byte("a"), Largest: []byte("b")}
	return append(layers,
		layer{name: "cannot be opened", meta: missing, isBroken: true},
		layer{name: "cannot be opened, and does not cover the key", meta: missingElsewhere})
}

// hiddenInStack works out what a write hides in some layers, of which the newest comes first.
func hiddenInStack(stack []layer) table.Estimate {
	last := slices.IndexFunc(stack, func(l layer) bool { return l.isBroken || l.estimate.Bytes > 0 })
	if last < 0 {
		return table.Estimate{MayExist: slices.ContainsFunc(stack, func(l layer) bool { return l.estimate.MayExist })}
	}
	isHiddenAlready := slices.ContainsFunc(stack[:last], func(l layer) bool { return l.isFound })
	if isHiddenAlready || stack[last].isBroken {
		return table.Estimate{MayExist: true}
	}
	return stack[last].estimate
}

func TestHiddenByIsRightForEveryStackOfFourTables(t *testing.T) {
	for _, isSampled := range []bool{false, true} {
		older := newOlderTables(t)
		older.add(1, letters()...)
		key := older.falsePositiveIn(1, isSampled)
		layers := older.layersOfEveryKind(key)

		// The digits of a number say which layers make its stack.
		kinds := len(layers)
		for number := range kinds * kinds * kinds * kinds {
			var stack []layer
			v := &version.Version{HasLargeEntries: number%2 == 0}
			digits := number
			for _, level := range []int{0, 0, 2, 6} {
				next := layers[digits%kinds]
				digits /= kinds
				stack = append(stack, next)
				v.Levels[level] = append(v.Levels[level], next.meta)
			}

			want := hiddenInStack(stack)
			got := garbage.HiddenBy(key, v, older.cache)
			if got != want {
				input := fmt.Sprintf("%q (sampled: %v), in these tables from the newest: %q", key, isSampled, stack)
				require.Equal(t, want, got, "HiddenBy of %s", input)
			}
		}
	}
}

func TestNoTableIsAskedBelowTheFirstThatGivesASize(t *testing.T) {
	older := newOlderTables(t)
	older.add(1, put(unsampledKey, 2, largeValue))
	older.loadFiltersAndIndexes()
	older.add(2, put(unsampledKey, 1, largeValue))

	reads := older.readsDuring(func() { older.hiddenBy(unsampledKey) })
	require.Zero(t, reads, "the index of L1 has the answer, so neither its block nor L2 may be read")
}
