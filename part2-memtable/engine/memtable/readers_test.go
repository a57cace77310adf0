package memtable

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/shared/testkit/meanwhile"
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

func setHooks(hook func()) {
	beforeLoad = hook
	afterStore = hook
}

func TestAReaderMeetsAWholeListAtEveryPointOfAnAdd(t *testing.T) {
	m := New()
	all := shuffledKeys(60)
	for i, key := range all {
		old, err := levelsOf(m)
		require.NoError(t, err)

		value := []byte("value")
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
			return fmt.Errorf("a reader can reach the new node while its entry is still %s = %q", keyName(n.Key), n.Value)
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
	finished := meanwhile.Do(func() {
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
		if !meanwhile.Do(func() { m.Add(newcomer, nil) }) {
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
