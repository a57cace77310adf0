package memtable

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func putKey(user string, seq int) keys.Internal {
	return keys.New([]byte(user), keys.Seq(seq), record.Put)
}

func keyName(key keys.Internal) string {
	return fmt.Sprintf("%s@%d", key.User, key.Seq())
}

func (m *Memtable) nameOfNode(n *node) string {
	switch n {
	case nil:
		return "nil"
	case m.head:
		return "the head"
	default:
		return keyName(n.Key)
	}
}

// shuffledKeys returns count keys in a fixed, odd order. Each user key has three
// versions, and the user keys are even numbers, so that there are gaps between them.
func shuffledKeys(count int) []keys.Internal {
	var shuffled []keys.Internal
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(count) {
		user := fmt.Sprintf("%05d", i/3*2)
		shuffled = append(shuffled, putKey(user, i+1))
	}
	return shuffled
}

// levelsOf returns the nodes of each level. It returns an error unless each level is
// sorted, and has only nodes that the level below has too.
func levelsOf(m *Memtable) (levels [maxHeight][]*node, err error) {
	for level := range maxHeight {
		levels[level], err = nodesOn(m, level)
		if err != nil {
			return levels, err
		}
		if level == 0 {
			continue
		}
		for _, n := range levels[level] {
			if !slices.Contains(levels[level-1], n) {
				return levels, fmt.Errorf("%s is on level %d, but not on level %d", keyName(n.Key), level, level-1)
			}
		}
	}
	return levels, nil
}

// nodesOn follows one level. It goes around the tests' hooks, and ends even if the links form a circle.
func nodesOn(m *Memtable, level int) ([]*node, error) {
	var nodes []*node
	previous := m.head
	for {
		n := previous.next[level].to.Load()
		if n == nil {
			return nodes, nil
		}
		if previous != m.head && keys.Compare(previous.Key, n.Key) >= 0 {
			return nil, fmt.Errorf("level %d is not sorted: %s leads to %s", level, keyName(previous.Key), keyName(n.Key))
		}
		if len(n.next) <= level {
			return nil, fmt.Errorf("%s is on level %d, but has only %d links", keyName(n.Key), level, len(n.next))
		}
		nodes = append(nodes, n)
		previous = n
	}
}

// requireHolds checks that m is a proper skip list, with exactly these keys.
func requireHolds(t *testing.T, m *Memtable, added []keys.Internal) {
	t.Helper()
	after := fmt.Sprintf("after Add number %d, of %s", len(added), keyName(added[len(added)-1]))
	levels, err := levelsOf(m)
	require.NoError(t, err, after)

	var want, got []string
	for _, key := range slices.SortedFunc(slices.Values(added), keys.Compare) {
		want = append(want, keyName(key))
	}
	for _, n := range levels[0] {
		got = append(got, keyName(n.Key))
	}
	require.Equal(t, want, got, "the nodes on level 0, %s", after)

	for _, n := range levels[0] {
		top := len(n.next) - 1
		if top >= maxHeight || !slices.Contains(levels[top], n) {
			t.Fatalf("%s, %s has %d links, but is not on level %d", after, keyName(n.Key), len(n.next), top)
		}
	}
}

// limitLoads ends the test if it loads more than so many links. A search that goes round
// in a circle then fails, and does not hang.
func limitLoads(t *testing.T, limit int) {
	loads := 0
	beforeLoad = func() {
		loads++
		if loads > limit {
			t.Fatalf("this small test has loaded over %d links; does a search go round in a circle?", limit)
		}
	}
	t.Cleanup(func() { beforeLoad = nil })
}

// A stuckSource gives the same random bits every time.
type stuckSource struct {
	t     *testing.T
	bits  uint64
	draws int
}

func (s *stuckSource) Uint64() uint64 {
	s.draws++
	if s.draws > 1000 {
		s.t.Fatal("the height must stop growing at maxHeight, however long the luck lasts")
	}
	return s.bits
}

// stuckRandoms returns generators that always give the same number. Whichever quarter
// of the numbers randomHeight takes for "one level more", one of them gives it.
func stuckRandoms(t *testing.T) []*rand.Rand {
	var randoms []*rand.Rand
	for _, bits := range []uint64{1 << 30, 1 << 56, 0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa, 0xffff_ffff_ffff_ffff} {
		randoms = append(randoms, rand.New(&stuckSource{t: t, bits: bits}))
	}
	return randoms
}
