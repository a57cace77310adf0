package memtable

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

func TestSeekInAnEmptyListStaysAtTheHead(t *testing.T) {
	limitLoads(t, 1000)
	requireSeekIsRight(t, New(), putKey("a", 1))
}

func TestAddLinksANodeIntoEachOfItsLevels(t *testing.T) {
	limitLoads(t, 1_000_000)
	m := New()
	all := shuffledKeys(150)
	for i, key := range all {
		m.Add(key, nil)
		requireHolds(t, m, all[:i+1])
	}
}

func TestAddKeepsNoSliceOfItsCaller(t *testing.T) {
	limitLoads(t, 1000)
	m := New()
	key := putKey("apple", 1)
	value := []byte("red")
	m.Add(key, value)
	clear(key.User)
	clear(value)

	entry, found := m.Get([]byte("apple"), 1)
	require.True(t, found, "apple@1 must still be there after the caller has cleared its slices")
	require.Equal(t, "red", string(entry.Value))
}

func TestAddGivesEachNodeTheNextRandomHeight(t *testing.T) {
	limitLoads(t, 1_000_000)
	m := New()
	twin := New()
	want := map[string]int{}
	for _, key := range shuffledKeys(150) {
		m.Add(key, nil)
		want[keyName(key)] = twin.randomHeight()
	}

	nodes, err := nodesOn(m, 0)
	require.NoError(t, err)
	require.NotEmpty(t, nodes, "the nodes on level 0, after 150 calls of Add")
	for _, n := range nodes {
		name := keyName(n.Key)
		require.Equal(t, want[name], len(n.next), "the height of %s, if each Add calls randomHeight once", name)
	}
}

func TestSeekFindsTheNodesOnBothSidesOfAKey(t *testing.T) {
	limitLoads(t, 1_000_000)
	m := New()
	for _, key := range shuffledKeys(90) {
		m.Add(key, nil)
		requireSeekIsRight(t, m, key)
	}

	// These keys lie between the versions of a key, between two keys, and past the end.
	for number := range 62 {
		user := fmt.Appendf(nil, "%05d", number)
		for _, readSeq := range []int{1000, number/2*3 + 2, 0} {
			requireSeekIsRight(t, m, keys.At(user, keys.Seq(readSeq)))
		}
	}
}

func TestTheTopLevelWorksLikeAnyOther(t *testing.T) {
	limitLoads(t, 1_000_000)
	for _, random := range stuckRandoms(t) {
		m := New()
		m.random = random
		all := shuffledKeys(6)
		for i, key := range all {
			m.Add(key, nil)
			requireHolds(t, m, all[:i+1])
			requireSeekIsRight(t, m, key)
		}
	}
}

func TestAddTakesAnyHeightAsItIsDrawn(t *testing.T) {
	limitLoads(t, 1_000_000)
	twinRandoms := stuckRandoms(t)
	for i, random := range stuckRandoms(t) {
		m := New()
		m.random = random
		twin := New()
		twin.random = twinRandoms[i]

		m.Add(keys.New([]byte("a"), 1, record.Delete), nil)
		nodes, err := nodesOn(m, 0)
		require.NoError(t, err)
		require.Len(t, nodes, 1, "the nodes on level 0, after one Add")
		require.Equal(t, twin.randomHeight(), len(nodes[0].next), "the height of a list's first node, a tombstone, must be the one that was drawn")
	}
}

func TestAddAndSeekUseTheWholeInternalKey(t *testing.T) {
	limitLoads(t, 1_000_000)
	var all []keys.Internal
	for _, user := range []string{"", "\x00", "a", "a\x00", "long prefix 1", "long prefix 2", "\xff"} {
		for _, seq := range []keys.Seq{1, 256, 1<<56 - 1} {
			all = append(all, keys.New([]byte(user), seq, record.Put), keys.New([]byte(user), seq, record.Delete))
		}
	}

	for seed := range uint64(3) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		m := New()
		for i, key := range all {
			requireSeekIsRight(t, m, key)
			m.Add(key, []byte("the same value"))
			requireHolds(t, m, all[:i+1])
			requireSeekIsRight(t, m, key)
		}
	}
}

// requireSeekIsRight compares what seek returns with a walk along every level.
func requireSeekIsRight(t *testing.T, m *Memtable, key keys.Internal) {
	t.Helper()
	levels, err := levelsOf(m)
	require.NoError(t, err)
	next, before := m.seek(key)

	var wantNext *node
	for level, nodes := range slices.Backward(levels[:]) {
		wantBefore := m.head
		wantNext = nil
		for _, n := range nodes {
			if keys.Compare(n.Key, key) >= 0 {
				wantNext = n
				break
			}
			wantBefore = n
		}
		if before[level] != wantBefore {
			t.Fatalf("seek(%s) among %d nodes: before[%d] must be %s, but is %s",
				keyName(key), len(levels[0]), level, m.nameOfNode(wantBefore), m.nameOfNode(before[level]))
		}
	}
	if next != wantNext {
		t.Fatalf("seek(%s) among %d nodes: next must be %s, but is %s",
			keyName(key), len(levels[0]), m.nameOfNode(wantNext), m.nameOfNode(next))
	}
}
