package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

type anyTxn interface {
	readWriter
	iterable
	Commit() error
	Rollback()
}

// kinds begins each kind of transaction.
var kinds = map[string]func(*rig) anyTxn{
	"locking":    func(r *rig) anyTxn { return r.Begin() },
	"optimistic": func(r *rig) anyTxn { return r.BeginOptimistic() },
}

func TestValidationFailsExactlyWhenSomethingThatWasReadChanged(t *testing.T) {
	conflicts := map[string]bool{
		"a=2": true, "-a": true, "a=1": true, "absent=1": true, // point reads
		"m=2": true, "-n": true, "mm=new": true, "l=new": true, "mm=new -mm": true, // the range [l, p)
		"b=2": false, "p=2": false, "k=new": false, "blind=2": false,
	}
	for words, want := range conflicts {
		for _, compact := range []bool{false, true} {
			r := newRig(t, manual)
			r.flush("a=1 b=1 m=1 n=1 p=1")
			txn := r.BeginOptimistic()
			put(t, txn, "blind", "1")
			r.write(words)
			if compact {
				r.must(r.Compact())
			}
			require.Equal(t, "1 - 1", read(t, txn, "a absent blind"))
			require.Equal(t, "m=1 n=1", scan(t, txn, "l", "p"))
			if err := txn.Commit(); want {
				require.ErrorIs(t, err, engine.ErrConflict, "%s; compacted: %t", words, compact)
				require.Equal(t, "-", r.read("blind"))
			} else {
				require.NoError(t, err, "%s; compacted: %t", words, compact)
				require.Equal(t, "1", r.read("blind"))
			}
			r.requireNoLocks()
			require.Zero(t, r.Stats().Pinned)
		}
	}
}

func TestOnlyThePartOfARangeThatWasWalkedCountsAsRead(t *testing.T) {
	for words, want := range map[string]error{"a=2": engine.ErrConflict, "c=2": engine.ErrConflict, "ee=new": engine.ErrConflict, "z=new": engine.ErrConflict, "cc=new": nil, "d=2": nil} {
		r := newRig(t, manual)
		r.write("b=1 c=1 d=1 f=1")
		txn := r.BeginOptimistic()
		it := txn.NewIterator(nil, nil)
		it.First()
		it.Next()
		it.Seek([]byte("e"))
		it.Next()
		put(t, txn, "out", "1")
		r.write(words)
		require.ErrorIs(t, txn.Commit(), want, words)
	}
}

func TestAReadOnlyOptimisticTransactionAlwaysCommits(t *testing.T) {
	r := newRig(t, manual)
	txn := r.BeginOptimistic()
	read(t, txn, "a b")
	r.write("a=1")
	put(t, r.Begin(), "b", "1")
	r.must(txn.Commit())
	require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrTxnDone)
}

func TestAnOptimisticCommitHoldsItsReadsUntilItIsDurable(t *testing.T) {
	r := newRig(t, manual)
	txn := r.BeginOptimistic()
	read(t, txn, "point")
	scan(t, txn, "a", "c")
	put(t, txn, "written", "1")
	var during []error
	r.disk.OnNext(simdisk.Sync, ".wal", func() error {
		for _, k := range []string{"point", "b", "written"} {
			during = append(during, r.Begin().Put([]byte(k), nil))
		}
		return nil
	})
	r.must(txn.Commit())
	require.Len(t, during, 3)
	for _, err := range during {
		require.ErrorIs(t, err, engine.ErrLockConflict)
	}
}

func TestAnOptimisticCommitWaitsForAWriteThatIsBeingSynced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		txn := r.BeginOptimistic()
		rival := r.Begin()
		read(t, txn, "a")
		put(t, txn, "b", "1")
		put(t, rival, "a", "1")
		_, resume := r.disk.StallNext(simdisk.Sync, ".wal")
		rivals := make(chan error, 1)
		mine := make(chan error, 1)
		go func() { rivals <- rival.Commit() }()
		synctest.Wait()
		go func() { mine <- txn.Commit() }()
		synctest.Wait()
		require.Empty(t, mine)
		resume()
		r.must(<-rivals)
		require.ErrorContains(t, <-mine, `"a" has changed`)
	})
}

func TestATransactionsIteratorShowsItsWritesSoFar(t *testing.T) {
	for name, begin := range kinds {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, manual)
			r.flush("a=1 b=1 c=1")
			txn := begin(r)
			put(t, txn, "a", "own")
			put(t, txn, "empty", "")
			r.must(txn.Delete([]byte("b")))
			it := txn.NewIterator(nil, nil)
			for key := range it.All() {
				put(t, txn, string(key)+"+", "copy")
			}
			require.Equal(t, "a=own c=1 empty=", drain(t, it))
			require.Equal(t, "a=own a+=copy c=1 c+=copy", scan(t, txn, "", "d"))

			left := txn.NewIterator(nil, nil)
			left.First()
			r.must(txn.Commit())
			require.True(t, left.Valid(), "it must not look like the end")
			left.Next()
			require.ErrorIs(t, left.Err(), engine.ErrTxnDone)
			require.Zero(t, r.Stats().Pinned, "a transaction takes its iterators with it")
		})
	}
}

func TestOverwritesInATransactionDoNotPileUp(t *testing.T) {
	txn := newRig(t, manual).BeginOptimistic()
	met := 0
	for i := range 100 {
		put(t, txn, "k", string(key(i)))
		it := txn.NewIterator(nil, nil)
		it.Explain(func(engine.Decision) { met++ })
		require.Equal(t, "k="+string(key(i)), drain(t, it))
	}
	require.LessOrEqual(t, met, 200)
}

func TestOfTwoWhoInsertIntoEachOthersRangeAtMostOneCommits(t *testing.T) {
	for _, words := range []string{"", "a1=1 a2=1 b1=1 b2=1"} {
		for firstKind, beginFirst := range kinds {
			for secondKind, beginSecond := range kinds {
				r := newRig(t, manual)
				r.write(words)
				first := beginFirst(r)
				second := beginSecond(r)
				scan(t, first, "a", "b")
				scan(t, second, "b", "c")
				_, _ = first.Put([]byte("b3"), []byte("1")), second.Put([]byte("a3"), []byte("1")) // Commit repeats a conflict
				one := first.Commit()
				other := second.Commit()
				require.NotEqual(t, one == nil, other == nil, "%s and %s: %v, %v", firstKind, secondKind, one, other)
				require.Contains(t, []string{"1 -", "- 1"}, r.read("a3 b3"))
			}
		}
	}
}

func TestALockingIteratorReportsAConflictThroughErr(t *testing.T) {
	r := newRig(t, manual)
	put(t, r.Begin(), "b", "1")
	txn := r.Begin()
	it := txn.NewIterator([]byte("a"), []byte("c"))
	it.First()
	require.False(t, it.Valid())
	require.ErrorIs(t, it.Err(), engine.ErrLockConflict)
	require.ErrorIs(t, txn.Commit(), engine.ErrConflict)
}

func TestConcurrentOptimisticIncrementsAllCount(t *testing.T) {
	r := newRig(t, tiny)
	countTo1600(r, r.UpdateOptimistic)
}
