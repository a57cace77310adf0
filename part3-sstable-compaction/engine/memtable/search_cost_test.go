package memtable

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// A search among this many entries loads about 30 links. The limit leaves room for one
// that loads each link several times. A walk along level 0 loads thousands.
const (
	manyEntries        = 10_000
	mostLoadsOnAverage = 200
)

func TestAddAndGetUseTheExpressLanes(t *testing.T) {
	shuffled := shuffledKeys(manyEntries)
	rising := slices.SortedFunc(slices.Values(shuffled), keys.Compare)

	t.Run("with keys in no order", func(t *testing.T) { requireFewLoads(t, shuffled) })
	t.Run("with rising keys", func(t *testing.T) { requireFewLoads(t, rising) })

	falling := slices.Clone(rising)
	slices.Reverse(falling)
	t.Run("with falling keys", func(t *testing.T) { requireFewLoads(t, falling) })
}

func TestGetDoesNotWalkThroughTheVersionsOfAKey(t *testing.T) {
	var versions []keys.Internal
	for i := range manyEntries {
		versions = append(versions, putKey("k", i+1))
	}
	requireFewLoads(t, versions)

	// In this order, each version belongs behind all the others.
	slices.Reverse(versions)
	requireFewLoads(t, versions)
}

func requireFewLoads(t *testing.T, all []keys.Internal) {
	m := New()
	requireFewLoadsOnAverage(t, "Add", all, func(key keys.Internal) {
		m.Add(key, nil)
	})
	requireFewLoadsOnAverage(t, "Get", all, func(key keys.Internal) {
		entry, _ := m.Get(key.User, key.Seq())
		if keys.Compare(entry.Key, key) != 0 {
			t.Fatalf("Get must find %s among %d entries, but has returned %s", keyName(key), len(all), keyName(entry.Key))
		}
	})
}

func requireFewLoadsOnAverage(t *testing.T, name string, all []keys.Internal, call func(keys.Internal)) {
	loads := 0
	calls := 0
	beforeLoad = func() {
		loads++
		if loads > mostLoadsOnAverage*len(all) {
			t.Fatalf("%d calls of %s may load %d links each on average, but the first %d have already loaded %d each",
				len(all), name, mostLoadsOnAverage, calls, loads/calls)
		}
	}
	defer func() { beforeLoad = nil }()

	for _, key := range all {
		calls++
		call(key)
	}
	require.GreaterOrEqual(t, loads, len(all), "%s must find its place by loading links of the skip list", name)
}
