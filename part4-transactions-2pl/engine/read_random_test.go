package engine_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/memtable"
	"example.com/terrace/part4-transactions-2pl/engine/table"
)

// These tests build trees of many shapes, and compare each read with what asking every
// place in turn would give.

const keysOfRandomTree = 12

// randomEntries returns versions of about half of the keys from first up to end. Some are
// tombstones, some are empty, some fill a block, and a few are too new for any read.
func randomEntries(random *rand.Rand, first, end int, seq keys.Seq) []keys.Entry {
	var entries []keys.Entry
	for i := first; i < end; i++ {
		key := numberedKey(i)
		switch random.IntN(12) {
		case 0:
			entries = append(entries, tombstoneEntry(key, seq))
		case 1:
			entries = append(entries, valueEntry(key, seq, ""))
		case 2:
			entries = append(entries, valueEntry(key, seq, valueOfSize(4200)))
		case 3:
			entries = append(entries, valueEntry(key, 1000+seq, "too new"))
		case 4:
			entries = append(entries, valueEntry(key, seq, fmt.Sprint("written at ", seq)))
		}
	}
	return entries
}

// newRandomTree fills the levels from the bottom up, and then the memtables.
func newRandomTree(t *testing.T, random *rand.Rand) *handBuiltDB {
	t.Helper()
	db := newHandBuiltDB(t)
	for age, level := range []int{6, 5, 4, 3, 2, 1, 0, 0, 0} {
		split := random.IntN(keysOfRandomTree)
		for _, bounds := range [][2]int{{0, split}, {split, keysOfRandomTree}} {
			entries := randomEntries(random, bounds[0], bounds[1], keys.Seq(age+1))
			if len(entries) > 0 && random.IntN(2) == 0 {
				db.addTable(level, entries...)
			}
		}
	}
	writeSome := func() {
		for range random.IntN(3) {
			db.put(numberedKey(random.IntN(keysOfRandomTree)), "in memory")
		}
		if random.IntN(2) == 0 {
			db.delete(numberedKey(random.IntN(keysOfRandomTree)))
		}
	}
	if random.IntN(3) > 0 {
		writeSome()
		db.FreezeMemtable()
	}
	writeSome()
	return db
}

// expectedProbes asks every place of a view, and returns the answers up to the first
// that has found the key.
func expectedProbes(db *handBuiltDB, view engine.View, cache *table.Cache, key []byte) []engine.Probe {
	t := db.t
	t.Helper()
	var probes []engine.Probe
	for i, mem := range []*memtable.Memtable{view.Mem, view.Imm} {
		if mem == nil {
			continue
		}
		probe := engine.Probe{Immutable: i == 1}
		probe.Entry, probe.Found = mem.Get(key, view.ReadSeq)
		probes = append(probes, probe)
		if probe.Found {
			return probes
		}
	}
	for level, meta := range view.Version.Covering(key) {
		reader, err := cache.Reader(meta)
		require.NoError(t, err)
		lookup, err := reader.Get(key, view.ReadSeq)
		require.NoError(t, err)
		lookup.Cached = lookup.Searched && db.HasBlock(meta.Number, lookup.Block)
		probes = append(probes, engine.Probe{Table: meta, Level: level, Lookup: lookup})
		if lookup.Found {
			return probes
		}
	}
	return probes
}

func TestEveryReadOfARandomTreeMakesTheRightProbes(t *testing.T) {
	for seed := range uint64(20) {
		db := newRandomTree(t, rand.New(rand.NewPCG(seed, 0)))
		view, err := db.TakeView()
		require.NoError(t, err)

		// The test reads through a cache of its own, so that it leaves the engine's alone.
		cache := table.NewCache(db.disk, dbDir, 100, 1<<20)
		t.Cleanup(cache.Close)
		for i := range keysOfRandomTree + 1 {
			key := []byte(numberedKey(i))
			input := fmt.Sprintf("%s in random tree %d", key, seed)
			requireFindMakes(db, key, expectedProbes(db, view, cache, key), input)
			for range 2 {
				requireGetMakes(db, key, expectedProbes(db, view, cache, key), input)
			}
		}
	}
}

func requireFindMakes(db *handBuiltDB, key []byte, want []engine.Probe, input string) {
	t := db.t
	t.Helper()
	db.onEvent = func(event engine.Event) { t.Errorf("find must trace nothing, but it reported a %T", event) }
	before := db.Stats()

	last, probes, err := db.Find(key)
	require.NoError(t, err, "find of %s", input)
	require.Equal(t, want, probes, "the probes for %s", input)
	require.Equal(t, want[len(want)-1], last, "find must return its last probe for %s", input)
	require.Equal(t, before, db.Stats(), "find must count nothing")
}

// requireGetMakes overwrites the value that it gets, which a later read must not notice.
func requireGetMakes(db *handBuiltDB, key []byte, want []engine.Probe, input string) {
	t := db.t
	t.Helper()
	var traced []engine.Probe
	db.onEvent = func(event engine.Event) {
		if db.treeIsLocked() {
			t.Errorf("tree.mu must be free when the trace gets a %T", event)
		}
		if probed, isProbe := event.(engine.ProbeEvent); isProbe {
			traced = append(traced, probed.Probe)
		}
	}

	value, err := db.Get(key)
	require.Equal(t, want, traced, "the trace of a Get of %s", input)
	last := want[len(want)-1]
	if !last.Found || last.Entry.Key.IsTombstone() {
		require.ErrorIs(t, err, engine.ErrNotFound, "Get of %s", input)
		return
	}
	require.NoError(t, err, "Get of %s", input)
	stored := string(last.Entry.Value)
	require.Equal(t, stored, string(value), "Get of %s", input)

	clear(value[:cap(value)])
	require.Equal(t, stored, string(traced[len(traced)-1].Entry.Value), "Get of %s must return a copy of the value", input)
}
