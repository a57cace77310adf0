package engine_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// These tests scan tables that are full of versions. The read sequence number is 100, and
// the versions lie on both sides of it.

// awkwardKeys are in order. Some are prefixes of others, and two are too long for an arena's chunk.
var awkwardKeys = []string{"\x00", "a", "a\x00", "aa", "b", valueOfSize(600) + "1", valueOfSize(600) + "2", "\xff", "\xff\xff"}

// addRandomTables adds three tables, and returns their entries in order. A few are in two tables.
func (db *handBuiltDB) addRandomTables(random *rand.Rand) []keys.Entry {
	var all []keys.Entry
	var tables [3][]keys.Entry
	for _, key := range awkwardKeys {
		versions := []int{0, 1, 2, 15, 16, 17, 18, 50}[random.IntN(8)]
		oldest := 101 + random.IntN(2) - random.IntN(versions+2)
		for seq := oldest + versions - 1; seq >= oldest; seq-- {
			entry := valueEntry(key, keys.Seq(seq), strings.Repeat(strconv.Itoa(seq), random.IntN(3)))
			if random.IntN(3) == 0 {
				entry = tombstoneEntry(key, keys.Seq(seq))
			}
			copies := 1 + random.IntN(10)/9
			for _, i := range random.Perm(len(tables))[:copies] {
				tables[i] = append(tables[i], entry)
				all = append(all, entry)
			}
		}
	}
	for _, entries := range tables {
		if len(entries) > 0 {
			db.addTable(0, entries...)
		}
	}
	return all
}

// visiblePairs returns what a read at 100 sees in sorted entries.
func visiblePairs(entries []keys.Entry) model {
	visible := model{}
	for _, entry := range slices.Backward(entries) {
		if entry.Key.Seq() > 100 {
			continue
		}
		visible[string(entry.Key.User)] = string(entry.Value)
		if entry.Key.IsTombstone() {
			delete(visible, string(entry.Key.User))
		}
	}
	return visible
}

func TestRandomMovesAgreeWithAMapAndLeaveEarlierResultsAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 3))
	targets := append([]string{unbounded, "ab", "c"}, awkwardKeys...)
	randomKey := func() string { return targets[random.IntN(len(targets))] }
	for round := range 20 {
		db := newHandBuiltDB(t)
		visible := visiblePairs(db.addRandomTables(random))
		lower := min(randomKey(), randomKey())
		upper := max(randomKey(), randomKey())
		if round%2 == 0 {
			upper = unbounded
		}
		it := db.NewIterator(bound(lower), bound(upper))

		var rest []pair
		var kept, copies [][]byte
		history := fmt.Sprintf("the bounds %.4q and %.4q", lower, upper)
		for range 30 {
			if random.IntN(3) == 0 {
				key := randomKey()
				history += fmt.Sprintf(", Seek(%.4q)", key)
				target := []byte(key)
				it.Seek(target)
				require.Equal(t, key, string(target), "Seek must not change its argument")
				clear(target)
				rest = visible.scan(max(lower, key), upper)
			} else {
				history += ", Next"
				it.Next()
				rest = rest[min(1, len(rest)):]
			}

			if len(rest) == 0 {
				requireStopped(t, it, nil, "with "+history)
				continue
			}
			require.Equal(t, rest[0], pair{string(it.Key()), string(it.Value())}, "the key and value with %s", history)
			for _, data := range [][]byte{it.Key(), it.Value()} {
				_ = append(data, '!')
				copy(data, "??") // The caller may overwrite what it was given.
				kept = append(kept, data)
				copies = append(copies, bytes.Clone(data))
			}
		}
		require.NoError(t, it.Close())
		require.Equal(t, copies, kept, "the keys and values that the caller has kept, with %s and Close", history)
	}
}

// A loggedMerge writes down what an iterator does with its merge.
type loggedMerge struct {
	iterator.Iterator
	note func(call string)
}

func (m loggedMerge) Seek(target keys.Internal) {
	m.note(seekCall(target))
	m.Iterator.Seek(target)
}

func (m loggedMerge) Next() {
	m.note("Next")
	m.Iterator.Next()
}

// Value returns nil for an empty value, as a merge may.
func (m loggedMerge) Value() []byte {
	value := m.Iterator.Value()
	if len(value) == 0 {
		return nil
	}
	return value
}

func seekCall(target keys.Internal) string {
	return fmt.Sprintf("Seek %.4q@%d", target.User, target.Seq())
}

func verdictLine(key keys.Internal, verdict engine.Verdict) string {
	return fmt.Sprintf("%.4q@%d is %s", key.User, key.Seq(), verdictNames[verdict])
}

// expectedLog lists the moves and verdicts of a scan of sorted entries, from start on.
func expectedLog(entries []keys.Entry, start string) []string {
	var log []string
	dead := 0
	seek := func(target keys.Internal) {
		log = append(log, fmt.Sprintf("%s, %d dead", seekCall(target), dead))
		for len(entries) > 0 && keys.Compare(entries[0].Key, target) < 0 {
			entries = entries[1:]
		}
	}
	isDecided := map[string]bool{}
	skips := map[string]int{}

	seek(keys.At([]byte(start), keys.Latest))
	for len(entries) > 0 {
		key := entries[0].Key
		user := string(key.User)
		verdict := engine.Emitted
		goal := keys.Seq(0)
		switch {
		case key.Seq() > 100:
			verdict = engine.TooNew
			goal = 100
		case isDecided[user]:
			verdict = engine.Shadowed
			dead++
		case key.IsTombstone():
			verdict = engine.Deleted
			dead++
		}
		isDecided[user] = verdict != engine.TooNew
		log = append(log, verdictLine(key, verdict))

		if verdict != engine.Emitted {
			skips[user]++
		}
		if skips[user] == 16 {
			skips[user] = 0
			seek(keys.At(key.User, goal))
			continue
		}
		log = append(log, fmt.Sprintf("Next, %d dead", dead))
		entries = entries[1:]
	}
	return log
}

func TestAScanJudgesCountsAndMovesInTheOrderThatTheRulesGive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 4))
	for range 20 {
		db := newHandBuiltDB(t)
		entries := db.addRandomTables(random)
		start := awkwardKeys[random.IntN(3)]

		var log []string
		db.onEvent = func(event engine.Event) {
			if judged, ok := event.(engine.VerdictEvent); ok {
				log = append(log, verdictLine(judged.Key, judged.Verdict))
			}
		}
		note := func(call string) {
			log = append(log, fmt.Sprintf("%s, %d dead", call, db.Stats().DeadEntries))
		}
		it := db.NewIterator(nil, nil)
		it.WrapMerge(func(merge iterator.Iterator) iterator.Iterator { return loggedMerge{merge, note} })

		it.Next() // This must do nothing, and so must the one after the loop.
		for key, value := range it.From([]byte(start)) {
			require.NotNil(t, value, "the value of %.4q, where the merge gives nil for an empty one", key)
		}
		it.Next()

		require.NoError(t, it.Close())
		require.Equal(t, expectedLog(entries, start), log, "the verdicts, and the merge's moves with the dead entries counted before each")
	}
}
