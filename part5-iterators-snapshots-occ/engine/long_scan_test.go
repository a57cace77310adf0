package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// firstKey returns the first key, and how many dead entries lay before it.
func (r *rig) firstKey() (key []byte, passed int64) {
	r.t.Helper()
	before := r.Stats().DeadEntries
	it := r.NewIterator(nil, nil)
	it.First()
	key = it.Key()
	r.must(it.Close())
	return key, r.Stats().DeadEntries - before
}

func TestAPopFromAQueueCostsNoMoreForWhatWasPoppedBefore(t *testing.T) {
	const length, pops = 10, 5000
	r := newRig(t, manual)
	var total int64
	for i := range length + pops {
		r.must(r.Put(key(i), make([]byte, 100)))
		if i < length {
			continue
		}
		head, passed := r.firstKey()
		require.Equal(t, key(i-length), head)
		require.Less(t, passed, int64(600), "dead entries passed by pop %d", i-length)
		total += passed
		r.must(r.Delete(head))
		r.settle()
	}
	require.Less(t, total/pops, int64(250), "dead entries passed by the average pop")
	require.Less(t, r.Stats().Flushes, int64(pops/100), "a flush has to be paid for first")
}

// The garbage is too small a share of the disk to matter, and yet every scan
// from the start runs into it.
func TestScansGetTheTombstonesThatSlowThemRemoved(t *testing.T) {
	const deleted = 2000
	r := newRig(t, manual)
	for i := range 20_000 {
		r.must(r.Put(key(i), make([]byte, 100)))
	}
	r.must(r.Flush())
	r.must(r.CompactLevel(0))
	r.must(r.CompactLevel(1))
	for i := range deleted {
		r.must(r.Delete(key(i)))
	}
	r.must(r.Flush())
	r.must(r.CompactLevel(0))
	r.settle()
	_, passed := r.firstKey()
	require.EqualValues(t, 2*deleted, passed)

	for range 50 {
		r.firstKey()
		r.settle()
	}
	first, passed := r.firstKey()
	require.Equal(t, key(deleted), first)
	require.Zero(t, passed)
}

func TestAScanJumpsOverTheVersionsOfAHotKey(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1 hot=old z=1")
	early := r.GetSnapshot()
	for i := range 2000 {
		put(t, r, "hot", fmt.Sprint(i))
	}
	txn := r.BeginOptimistic()
	put(t, txn, "hot", "own")
	readers := map[string]*engine.DBIter{
		"a=1 hot=1999 z=1": r.NewIterator(nil, nil),
		"a=1 hot=old z=1":  early.NewIterator(nil, nil),
		"a=1 hot=own z=1":  txn.NewIterator(nil, nil),
	}
	for want, it := range readers {
		met := 0
		it.Explain(func(engine.Decision) { met++ })
		require.Equal(t, want, drain(t, it))
		require.Less(t, met, 40, "entries met on the way to %s", want)
	}
	r.must(txn.Commit())
}

func TestAJumpDoesNotMissATransactionsOwnWrite(t *testing.T) {
	r := newRig(t, manual)
	r.write("hot=committed")
	txn := r.BeginOptimistic()
	for i := range 100 {
		put(t, txn, string(key(i)), "padding")
	}
	put(t, txn, "hot", "before")
	it := txn.NewIterator([]byte("hot"), []byte("hot!"))
	for range 50 {
		put(t, txn, "hot", "after")
	}
	require.Equal(t, "hot=before", drain(t, it))
}

func TestGarbageThatASnapshotPinsWaitsForItsReleaseAndSetsOffNoLoop(t *testing.T) {
	runLong(t, func(r *longRun) {
		count := scaled(40_000)
		for i := range count {
			r.put(i, 1000)
		}
		snapshot := r.GetSnapshot()
		for i := range count {
			r.delete(i)
		}
		r.must(r.Flush())
		before := r.Stats().TableBytes
		for range 150 {
			r.firstKey()
			synctest.Wait() // this would never return if compactions went round in a circle
		}
		// Each tombstone may be merged down to its value. After that, nothing helps.
		require.Less(t, r.Stats().TableBytes-before, 4*int64(count)*1000, "bytes written while the snapshot is held")
		require.Len(t, read(t, snapshot, string(longKey(0))), 1000)

		snapshot.Release()
		r.requireBounded(r.opts.TableSize / 4)
	})
}

func TestAnOlderSnapshotDoesNotKeepWhatOnlyALaterOneSaw(t *testing.T) {
	runLong(t, func(r *longRun) {
		r.GetSnapshot() // of the empty database
		var later []*engine.Snapshot
		for range 5 {
			for i := range scaled(10_000) {
				r.put(i, 1000)
			}
			later = append(later, r.GetSnapshot())
		}
		r.must(r.Compact())
		for _, snapshot := range later {
			snapshot.Release()
		}
		r.requireBounded(0)
	})
}

func TestGarbageThatWasPinnedAtCloseGoesAfterOpen(t *testing.T) {
	runLong(t, func(r *longRun) {
		count := scaled(40_000)
		for i := range count {
			r.put(i, 1000)
		}
		r.GetSnapshot()
		for i := range count {
			r.delete(i)
		}
		r.must(r.Compact())
		r.crash(simdisk.Loss{})
		r.requireBounded(r.opts.TableSize / 4)
	})
}

func TestSnapshotsThatComeAndGoKeepTheDiskBounded(t *testing.T) {
	runLong(t, func(r *longRun) {
		keys := scaled(20_000)
		random := rand.New(rand.NewPCG(4, 4))
		held := r.GetSnapshot()
		for i := range 10 * keys {
			r.put(random.IntN(keys), 1000)
			if i%(keys/10) == 0 {
				next := r.GetSnapshot() // so that there is never a moment with none
				held.Release()
				held = next
				r.requireBounded(2 * r.opts.MemtableSize)
			}
		}
		require.Less(t, r.Stats().WriteAmplification(), 7.0, "bytes written for each byte given")
	})
}

func TestAScanReadsALargeValueOnlyIfItReturnsIt(t *testing.T) {
	r := newRig(t, manual)
	large := strings.Repeat("x", 1<<20)
	r.flush("a=1 b=" + large + " c=" + large + " d=1")
	r.write("-c")
	// With both large values damaged, any read of them shows.
	r.must(r.disk.Edit(r.files(".sst")[0], func(data []byte) []byte {
		return []byte(strings.ReplaceAll(string(data), "xxxx", "yyyy"))
	}))
	require.Equal(t, "a=1", scan(t, r, "", "b"))
	for range 2000 { // enough for the count of dead entries to sample this one
		require.Equal(t, "d=1", scan(t, r, "c", ""))
	}

	it := r.NewIterator([]byte("b"), nil)
	it.First()
	require.False(t, it.Valid(), "a value that cannot be read must not look like an empty one")
	require.ErrorIs(t, it.Close(), engine.ErrCorrupt)
}
