package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

type iterable interface {
	NewIterator(lower, upper []byte) *engine.DBIter
}

// bound reads "" as no bound.
func bound(key string) []byte {
	if key == "" {
		return nil
	}
	return []byte(key)
}

// drain gives all of an iterator's rows, as "a=1 b=2", and closes it.
func drain(t *testing.T, it *engine.DBIter) string {
	t.Helper()
	var rows []string
	for key, value := range it.All() {
		rows = append(rows, fmt.Sprintf("%s=%s", key, value))
	}
	require.NoError(t, it.Close())
	return strings.Join(rows, " ")
}

func scan(t *testing.T, from iterable, lower, upper string) string {
	t.Helper()
	return drain(t, from.NewIterator(bound(lower), bound(upper)))
}

func TestBoundsIncludeTheLowerAndExcludeTheUpper(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 b=2 d=4")
	r.write("c= e=5")
	require.Equal(t, "b=2 c=", scan(t, r, "b", "d"))
	require.Equal(t, "d=4 e=5", scan(t, r, "cc", ""))
	require.Empty(t, scan(t, r, "d", "b"))
	require.Empty(t, drain(t, r.NewIterator(nil, []byte{})), "only nil is unbounded")

	lower := []byte("b")
	upper := []byte("e")
	it := r.NewIterator(lower, upper)
	clear(lower)
	clear(upper)
	it.Next()
	require.False(t, it.Valid(), "it starts at no key")
	for _, step := range [][2]string{{"c", "c"}, {"a", "b"}, {"e", ""}, {"cc", "d"}, {"d", "d"}} {
		it.Seek([]byte(step[0]))
		require.Equal(t, step[1], string(it.Key()), "Seek(%s)", step[0])
	}
	it.Next()
	it.Next()
	require.Nil(t, it.Key())
	r.must(it.Close())
}

func TestTheCallerOwnsKeysAndValues(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=0 b=2")
	r.write("a=1 c=3")
	it := r.NewIterator(nil, nil)
	var kept [][]byte
	for key, value := range it.All() {
		kept = append(kept, append(key, '!'), value)
	}
	require.Equal(t, "[a! 1 b! 2 c! 3]", fmt.Sprintf("%s", kept))
	rows := 0
	for key, value := range it.All() {
		clear(key)
		clear(value)
		rows++
	}
	require.Equal(t, 3, rows)
	require.Equal(t, "a=1 b=2 c=3", drain(t, it))
}

func TestAnIteratorPinsWhatItReadsUntilClose(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 b=1")
	r.write("c=1")
	it := r.NewIterator(nil, nil)
	table := r.Stats().Levels[0].Bytes
	r.write("a=2 -b -c d=2")
	r.must(r.Compact())

	s := r.Stats()
	require.Equal(t, engine.Pinned{Iterators: 1, PinnedTableBytes: table, PinnedMemtableBytes: s.PinnedMemtableBytes}, s.Pinned)
	require.Positive(t, s.PinnedMemtableBytes)
	require.Len(t, r.files(".sst"), 2)
	require.Equal(t, "a=1 b=1 c=1", drain(t, it))
	require.Zero(t, r.Stats().Pinned)
	require.Len(t, r.files(".sst"), 1)
}

func TestAReadErrorStopsAScanAndIsReported(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=old")
	r.flush("a=new")
	r.disk.FailNext(simdisk.Read, r.files(".sst")[1], simdisk.ErrIO)
	it := r.NewIterator(nil, nil)
	it.First()
	require.False(t, it.Valid(), "the older table must not show through")
	require.ErrorIs(t, it.Close(), simdisk.ErrIO)
}

func TestAScanOfManyTablesNeedsFewOpenFiles(t *testing.T) {
	r := newRig(t, engine.Options{ManualWork: true, MaxOpenTables: 50})
	for i := range 500 {
		r.flush(string(key(i)) + "=v")
	}
	most := 0
	r.disk.SetHook(func(simdisk.Op) error { most = max(most, r.disk.OpenFiles()); return nil })
	require.Len(t, strings.Fields(scan(t, r, "", "")), 500)
	require.LessOrEqual(t, most, 64)
}

func TestUseAfterCloseIsErrClosed(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 b=2")
	closed := r.NewIterator(nil, nil)
	open := r.NewIterator(nil, nil)
	snap := r.GetSnapshot()
	r.must(closed.Close())
	r.must(closed.Close())
	closed.First()
	require.ErrorIs(t, closed.Err(), engine.ErrClosed)

	open.First()
	r.must(r.Close())
	open.Next()
	require.False(t, open.Valid())
	_, get := snap.Get([]byte("a"))
	for _, err := range []error{open.Close(), get, r.NewIterator(nil, nil).Err(), r.GetSnapshot().NewIterator(nil, nil).Close(), r.BeginOptimistic().Commit(), r.Begin().NewIterator(nil, nil).Err()} {
		require.ErrorIs(t, err, engine.ErrClosed)
	}
}

func TestCloseNeverMakesAScanSilentlyShort(t *testing.T) {
	r := newRig(t, tiny)
	for i := range 300 {
		r.must(r.Put(key(i), nil))
	}
	var scanners errgroup.Group
	started := make(chan struct{}, 4)
	for range cap(started) {
		scanners.Go(func() error {
			for started <- struct{}{}; ; {
				it := r.NewIterator(nil, nil)
				rows := 0
				for range it.All() {
					rows++
				}
				if err := it.Close(); err != nil {
					return err
				}
				if rows != 300 {
					return fmt.Errorf("a scan ended after %d rows, with no error", rows)
				}
			}
		})
	}
	for range cap(started) {
		<-started
	}
	r.must(r.Close())
	require.ErrorIs(t, scanners.Wait(), engine.ErrClosed)
}

// rowsOf is what a scan of a model should give.
func rowsOf(model map[string]string, lower, upper string) string {
	var rows []string
	for _, k := range slices.Sorted(maps.Keys(model)) {
		if lower <= k && (upper == "" || k < upper) {
			rows = append(rows, k+"="+model[k])
		}
	}
	return strings.Join(rows, " ")
}

func TestScansAndSnapshotsAgreeWithCopiesOfAMap(t *testing.T) {
	type past struct {
		snapshot *engine.Snapshot
		iterator *engine.DBIter
		model    map[string]string
	}
	r := newRig(t, tiny)
	random := rand.New(rand.NewPCG(5, 5))
	model := map[string]string{}
	var held []past
	for step := range 4000 {
		k := string(key(random.IntN(80)))
		other := string(key(random.IntN(80)))
		switch n := random.IntN(200); {
		case n < 100:
			model[k] = fmt.Sprint(step)
			put(t, r, k, model[k])
		case n < 140:
			delete(model, k)
			r.write("-" + k)
		case n < 141:
			r.must(r.Compact())
		case n < 145:
			r.must(r.CompactLevel(n - 141))
		case n < 150:
			held = append(held, past{r.GetSnapshot(), r.NewIterator(nil, nil), maps.Clone(model)})
		case len(held) > 6:
			i := random.IntN(len(held))
			held[i].snapshot.Release()
			require.Equal(t, rowsOf(held[i].model, "", ""), drain(t, held[i].iterator), "step %d", step)
			held = slices.Delete(held, i, i+1)
		case n < 180 && len(held) > 0:
			p := held[random.IntN(len(held))]
			require.Equal(t, rowsOf(p.model, k, other), scan(t, p.snapshot, k, other), "step %d", step)
			require.Equal(t, rowsOf(p.model, k, k+"!"), strings.TrimSuffix(k+"="+read(t, p.snapshot, k), k+"=-"), "step %d", step)
		default:
			require.Equal(t, rowsOf(model, k, other), scan(t, r, k, other), "step %d", step)
		}
	}
}
