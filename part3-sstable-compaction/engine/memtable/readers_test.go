package memtable

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/shared/testkit/waittest"
)

// runWithStops runs work, and stops it before each load and after each store of a link.
// At each stop it calls atStop, which may use the list. It returns atStop's first error.
func runWithStops(work func(), atStop func() error) error {
	var err error
	var stop func()
	stop = func() {
		setHooks(nil)
		err = atStop()
		if err == nil {
			setHooks(stop)
		}
	}

	setHooks(stop)
	defer setHooks(nil)
	work()
	return err
}

// RunWithStops lends runWithStops to the tests that need a whole DB.
var RunWithStops = runWithStops

func setHooks(hook func()) {
	beforeLoad = hook
	afterStore = hook
}

func TestAReaderMeetsAWholeListAtEveryPointOfAnAdd(t *testing.T) {
	requireWholeAtEveryPoint(t, New(), shuffledKeys(60), []byte("value"))
	requireWholeAtEveryPoint(t, New(), shuffledKeys(3), make([]byte, 100_000))

	// In one of these lists, every node is on all the levels.
	for _, random := range stuckRandoms(t) {
		m := New()
		m.random = random
		requireWholeAtEveryPoint(t, m, shuffledKeys(6), []byte("value"))
	}
}

func requireWholeAtEveryPoint(t *testing.T, m *Memtable, all []keys.Internal, value []byte) {
	t.Helper()
	for i, key := range all {
		old, err := levelsOf(m)
		require.NoError(t, err)

		err = runWithStops(
			func() { m.Add(key, value) },
			func() error { return checkMidway(m, old, key, value) },
		)
		require.NoError(t, err, "in the middle of Add number %d, of %s", i+1, keyName(key))
	}
	requireHolds(t, m, all)
}

// checkMidway looks at a list to which an entry is being added. Its levels were old before.
func checkMidway(m *Memtable, old [maxHeight][]*node, key keys.Internal, value []byte) error {
	for level, nodes := range old {
		linked, err := nodesOn(m, level)
		if err != nil {
			return err
		}
		for _, n := range nodes {
			if !slices.Contains(linked, n) {
				return fmt.Errorf("a reader on level %d cannot reach %s, which was there before", level, keyName(n.Key))
			}
		}
	}

	levels, err := levelsOf(m)
	if err != nil {
		return err
	}
	for _, n := range levels[0] {
		if slices.Contains(old[0], n) {
			continue
		}
		if keys.Compare(n.Key, key) != 0 || !bytes.Equal(n.Value, value) {
			return fmt.Errorf("a reader can reach the new node while its entry is still %s = %.20q", keyName(n.Key), n.Value)
		}
		if &n.Key.User[0] == &key.User[0] || &n.Value[0] == &value[0] {
			return errors.New("a reader can reach the new node while it still has the caller's slices")
		}
	}
	return nil
}

func TestAGetInTheMiddleOfAnAddNeitherWaitsNorDisturbsIt(t *testing.T) {
	m := New()
	all := shuffledKeys(30)
	m.Add(all[0], nil)
	for i := 1; i < len(all); i++ {
		wanted := all[i/2]
		err := runWithStops(
			func() { m.Add(all[i], nil) },
			func() error { return getMeanwhile(m, wanted) },
		)
		require.NoError(t, err, "in the middle of Add number %d, of %s", i+1, keyName(all[i]))
		requireHolds(t, m, all[:i+1])
	}
}

func getMeanwhile(m *Memtable, wanted keys.Internal) error {
	var entry keys.Entry
	finished := waittest.Meanwhile(func() {
		entry, _ = m.Get(wanted.User, wanted.Seq())
	})
	if !finished {
		return errors.New("a Get waits for the Add; it must take no lock")
	}
	if keys.Compare(entry.Key, wanted) != 0 {
		return fmt.Errorf("a Get has missed %s", keyName(wanted))
	}
	return nil
}

func TestAnAddInTheMiddleOfAGetNeitherWaitsNorHidesAnEntry(t *testing.T) {
	// Both of these land directly before the entry that the reader wants, which is m@5.
	newcomers := []keys.Internal{putKey("l", 6), putKey("m", 6)}
	for _, newcomer := range newcomers {
		for _, others := range []int{0, 30} {
			// We try each point of the Get in turn, until there is no further one.
			point := 1
			for interruptGet(t, others, newcomer, point) {
				point++
			}
			require.Greater(t, point, 1, "Get must load links of the skip list")
		}
	}
}

// interruptGet reads m@5 in a list that has some other entries too, and adds newcomer just
// before the reader's load number point. It reports whether the reader has got that far.
func interruptGet(t *testing.T, others int, newcomer keys.Internal, point int) (reached bool) {
	m := New()
	for _, key := range shuffledKeys(others) {
		m.Add(key, nil)
	}
	wanted := putKey("m", 5)
	m.Add(wanted, nil)

	stops := 0
	addAtPoint := func() error {
		stops++
		if stops != point {
			return nil
		}
		if !waittest.Meanwhile(func() { m.Add(newcomer, nil) }) {
			return errors.New("an Add waits for a Get; a reader must take no lock")
		}
		return nil
	}

	var entry keys.Entry
	var found bool
	err := runWithStops(func() { entry, found = m.Get(wanted.User, 5) }, addAtPoint)
	require.NoError(t, err)

	story := fmt.Sprintf("Get(m, 5) must find m@5, also if %s is added just before its load number %d", keyName(newcomer), point)
	require.True(t, found, story)
	require.Equal(t, "m@5", keyName(entry.Key), story)
	return stops >= point
}

// listOf returns a list with these keys, whose heights come from seed.
func listOf(seed uint64, all []keys.Internal) *Memtable {
	m := New()
	m.random = rand.New(rand.NewPCG(seed, 0))
	for _, key := range all {
		m.Add(key, nil)
	}
	return m
}

// atEachPoint runs read on one new list after another. It calls interrupt just before
// the first load of the first read, the second load of the second, and so on.
func atEachPoint(t *testing.T, newList func() *Memtable, interrupt func(*Memtable), read func(m *Memtable, point int)) {
	t.Helper()
	for point := 1; ; point++ {
		m := newList()
		stops := 0
		err := runWithStops(func() { read(m, point) }, func() error {
			stops++
			if stops == point && !waittest.Meanwhile(func() { interrupt(m) }) {
				return errors.New("somebody waits for a search; a reader must take no lock")
			}
			return nil
		})
		require.NoError(t, err)
		if stops < point {
			return
		}
	}
}

func TestASearchIsNotMisledByAnAddWhereverItEnds(t *testing.T) {
	k1 := putKey("k", 1)
	m2 := putKey("m", 2)
	m9 := putKey("m", 9)
	z3 := putKey("z", 3)
	lists := []struct {
		name string
		keys []keys.Internal
		next string // the first node at or after the search key for m at 5
	}{
		{"no node", nil, "nil"},
		{"k@1", []keys.Internal{k1}, "nil"},
		{"m@9", []keys.Internal{m9}, "nil"},
		{"z@3", []keys.Internal{z3}, "z@3"},
		{"k@1 and z@3", []keys.Internal{k1, z3}, "z@3"},
		{"k@1, m@2 and z@3", []keys.Internal{k1, m2, z3}, "m@2"},
	}
	addNewcomers := func(m *Memtable) {
		for _, key := range []keys.Internal{putKey("l", 8), putKey("m", 7), putKey("m", 6)} {
			m.Add(key, nil)
		}
	}

	for _, list := range lists {
		for seed := range uint64(3) {
			newList := func() *Memtable { return listOf(seed, list.keys) }
			story := "in a list with " + list.name + ", if l@8, m@7 and m@6 are added just before its load number"

			atEachPoint(t, newList, addNewcomers, func(m *Memtable, point int) {
				next, _ := m.seek(keys.At([]byte("m"), 5))
				require.Equal(t, list.next, m.nameOfNode(next), "the node that a seek of m at 5 returns, %s %d", story, point)
			})
			atEachPoint(t, newList, addNewcomers, func(m *Memtable, point int) {
				entry, found := m.Get([]byte("m"), 5)
				require.Equal(t, list.next == "m@2", found, "whether Get(m, 5) finds a version, %s %d; it has returned %s", story, point, keyName(entry.Key))
				require.True(t, !found || keyName(entry.Key) == "m@2", "Get(m, 5) must find m@2 and not %s, %s %d", keyName(entry.Key), story, point)
			})
		}
	}
}

func TestASearchDoesNotDisturbAnother(t *testing.T) {
	all := shuffledKeys(30)
	m := listOf(1, all)
	sorted := slices.SortedFunc(slices.Values(all), keys.Compare)
	wanted := sorted[15]

	for _, other := range []keys.Internal{sorted[0], sorted[29]} {
		getOther := func(m *Memtable) { m.Get(other.User, other.Seq()) }
		_, wantBefore := m.seek(wanted)
		atEachPoint(t, func() *Memtable { return m }, getOther, func(m *Memtable, point int) {
			next, before := m.seek(wanted)
			story := fmt.Sprintf("seek(%s), if a Get of %s runs just before its load number %d", keyName(wanted), keyName(other), point)
			require.Equal(t, keyName(wanted), m.nameOfNode(next), story)
			require.True(t, before == wantBefore, "the nodes before the key differ for %s", story)
		})
	}
}

func TestASearchWritesNothingToTheMemtable(t *testing.T) {
	all := shuffledKeys(30)
	m := listOf(1, all)
	for _, key := range all {
		fields := fmt.Sprintf("%+v", m)
		m.Get(key.User, key.Seq())
		require.Equal(t, fields, fmt.Sprintf("%+v", m), "the memtable's fields, before and after a Get of %s", keyName(key))
	}
}

// The tests above choose the order of the steps. This one leaves it to the scheduler, which
// gives the race detector something to look at.
func TestReadersNeverMissAnEntryWhileAWriterAdds(t *testing.T) {
	m := New()
	target := putKey("z", 1)
	m.Add(target, nil)

	var writerIsDone atomic.Bool
	var readers errgroup.Group
	for range 2 {
		readers.Go(func() error {
			for !writerIsDone.Load() {
				if _, found := m.Get(target.User, 1); !found {
					return errors.New("a reader has missed the entry")
				}
			}
			return nil
		})
	}

	// These keys rise, so each lands directly before the one that the readers look for.
	for i := range 20_000 {
		m.Add(putKey(fmt.Sprintf("%06d", i), i+2), nil)
	}
	writerIsDone.Store(true)
	require.NoError(t, readers.Wait(), "adding an entry must never hide another")
}
