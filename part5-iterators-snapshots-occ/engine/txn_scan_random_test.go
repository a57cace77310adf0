package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

var scanRunKeys = []string{"a", "b", "b\x00", "b\x00\x00", "c", "d", "e", "e\xff", "f", "g", "\xff"}

// A scanRun is one transaction that writes, and moves several iterators about, at random.
type scanRun struct {
	t       *testing.T
	random  *rand.Rand
	txn     transaction
	visible model // what a new iterator would show
	cursors []*scanCursor
	read    []ranges.Range
	story   string
}

// A scanCursor is an iterator, and what it should show.
type scanCursor struct {
	it           *engine.DBIter
	lower, upper string
	all          []pair
	rest         []pair // from its current key on
	start        string // where its last Seek began to read
}

func (run *scanRun) randomKey() string { return scanRunKeys[run.random.IntN(len(scanRunKeys))] }

func (run *scanRun) randomBound() string {
	if run.random.IntN(2) == 0 {
		return unbounded
	}
	return run.randomKey()
}

// write changes a key, sometimes often enough for a jump. It then reuses its slices.
func (run *scanRun) write(to writer) {
	name := run.randomKey()
	for range []int{1, 1, 1, 2, 20}[run.random.IntN(5)] {
		key := []byte(name)
		value := fmt.Append(nil, run.random.IntN(1000))
		if run.random.IntN(3) == 0 {
			delete(run.visible, name)
			require.NoError(run.t, to.Delete(key))
		} else {
			run.visible[name] = string(value)
			require.NoError(run.t, to.Put(key, value))
		}
		clear(key)
		clear(value)
	}
	run.story += fmt.Sprintf("\n%q becomes %q", name, run.visible[name])
}

func (run *scanRun) open() {
	c := &scanCursor{lower: run.randomBound(), upper: run.randomBound()}
	run.story += fmt.Sprintf("\niterator %d is opened from %q up to %q", len(run.cursors), c.lower, c.upper)
	lower := bound(c.lower)
	upper := bound(c.upper)
	c.it = run.txn.NewIterator(lower, upper)
	clear(lower)
	clear(upper)
	c.all = run.visible.scan(c.lower, c.upper)
	run.cursors = append(run.cursors, c)
}

// move moves an iterator, checks where it is, and notes what it has passed over.
func (run *scanRun) move(number int) {
	c := run.cursors[number]
	if len(c.rest) > 0 && run.random.IntN(2) == 0 {
		run.story += fmt.Sprintf("\niterator %d: Next", number)
		c.it.Next()
		c.rest = c.rest[1:]
	} else {
		target := run.randomKey()
		run.story += fmt.Sprintf("\niterator %d: Seek %q", number, target)
		c.it.Seek([]byte(target))
		c.start = max(target, c.lower)
		c.rest = slices.DeleteFunc(slices.Clone(c.all), func(p pair) bool { return p.key < target })
	}

	var want pair
	end := c.upper
	if len(c.rest) > 0 {
		want = c.rest[0]
		end = want.key + "\x00"
	}
	require.NoError(run.t, c.it.Err(), run.story)
	require.Equal(run.t, want, pair{string(c.it.Key()), string(c.it.Value())}, run.story)
	if r, ok := ranges.New(bound(c.start), bound(end)); ok {
		run.read = append(run.read, r)
	}
}

// newScanRun fills the DB, begins a transaction, and takes some random steps in it.
func newScanRun(db *testDB, kind txnKind, seed uint64) *scanRun {
	run := &scanRun{t: db.t, random: rand.New(rand.NewPCG(seed, 9)), visible: model{}}
	db.SkipSequenceNumbers(1 << 40)
	for i := range 10 {
		run.write(db)
		if i == 5 && seed%4 == 0 {
			db.flush()
		}
	}
	run.txn = kind.begin(db)
	run.story += fmt.Sprintf("\nthe %s transaction begins", kind.name)
	run.open()
	for range 2 + seed/3 {
		switch run.random.IntN(6) {
		case 0:
			run.open()
		case 1, 2:
			run.write(run.txn)
		default:
			run.move(run.random.IntN(len(run.cursors)))
		}
	}
	return run
}

func TestALockingTransactionsIteratorsAgreeWithAMap(t *testing.T) {
	for seed := uint64(0); seed < 120; seed += 5 {
		db := newTestDB(t, manualWork)
		run := newScanRun(db, txnKinds[0], seed)

		locks, err := db.Locks()
		require.NoError(t, err)
		for _, key := range scanRunKeys {
			want := slices.ContainsFunc(run.cursors, func(c *scanCursor) bool { return model{key: ""}.scan(c.lower, c.upper) != nil })
			got := slices.ContainsFunc(locks.Held, func(h lock.Holding) bool { return h.Range != nil && h.Range.Contains(key) })
			require.Equal(t, want, got, "whether %q is in a locked range, after:%s", key, run.story)
		}
		require.NoError(t, run.txn.Commit())
		db.requireNothingPinned()
	}
}

func TestAnOptimisticTransactionsIteratorsAgreeWithAMapAndReadJustWhatTheyPassOver(t *testing.T) {
	for seed := range uint64(80) {
		var validated []lock.Claim
		opts := manualWork
		opts.Trace = func(event engine.Event) {
			if validation, ok := event.(engine.ValidationEvent); ok {
				validated = validation.Reads
			}
		}
		db := newTestDB(t, opts)
		run := newScanRun(db, txnKinds[1], seed)
		if seed%2 == 0 {
			require.NoError(t, run.cursors[0].it.Close())
		}
		requireAbsent(t, run.txn, "zz")
		put(t, run.txn, "result", "1")
		changed := run.randomKey()
		db.delete(changed)
		if seed%8 == 0 {
			db.flush()
		}

		err := run.txn.Commit()

		wasRead := func(key string) bool {
			return slices.ContainsFunc(run.read, func(r ranges.Range) bool { return r.Contains(key) })
		}
		require.NotEmpty(t, validated, "the claims that were validated")
		require.Equal(t, lock.Claim{Key: "zz"}, validated[0], "the keys must come before the ranges")
		for _, near := range scanRunKeys {
			for _, key := range []string{near, near + "\x00", near + "\x01"} {
				got := slices.ContainsFunc(validated[1:], func(c lock.Claim) bool { return c.Mode == lock.Shared && c.Range.Contains(key) })
				require.Equal(t, wasRead(key), got, "whether %q is in a shared range of the read set, after:%s", key, run.story)
			}
		}
		if wasRead(changed) {
			require.ErrorContains(t, err, fmt.Sprintf("%q has changed", changed), run.story)
		} else {
			require.NoError(t, err, "a rival deletes %q, after:%s", changed, run.story)
		}
		db.requireNothingPinned()
	}
}
