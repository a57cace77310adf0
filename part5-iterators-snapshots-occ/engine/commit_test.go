package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

type writer interface {
	Put(key, value []byte) error
	Delete(key []byte) error
}

// put is Put for text, and must succeed.
func put(t *testing.T, to writer, key, value string) {
	t.Helper()
	require.NoError(t, to.Put([]byte(key), []byte(value)))
}

// transfer opens a transaction that moves 100 from A to B.
func (r *rig) transfer() *engine.LockingTxn {
	r.write("A=500 B=500")
	txn := r.Begin()
	put(r.t, txn, "A", "400")
	put(r.t, txn, "B", "600")
	return txn
}

func (r *rig) requireNoLocks() {
	r.t.Helper()
	state, err := r.Locks()
	r.must(err)
	require.Zero(r.t, state)
}

func TestATransferIsWholeOrAbsentWhereverItsRecordIsCut(t *testing.T) {
	r := newRig(t, manual)
	txn := r.transfer()
	start := r.Stats().LogBytes
	r.must(txn.Commit())
	path := r.files(".wal")[0]
	r.powerOff(simdisk.Loss{})
	whole := r.disk
	log, err := vfs.ReadFile(whole, path)
	r.must(err)

	for cut := int(start); cut <= len(log); cut++ {
		for _, padding := range []int{0, len(log) - cut} {
			r.disk = whole.AfterCrash(simdisk.Loss{})
			r.must(r.disk.Edit(path, func(data []byte) []byte { return append(data[:cut], make([]byte, padding)...) }))
			r.open()
			want := "500 500"
			if cut == len(log) {
				want = "400 600"
			}
			require.Equal(t, want, r.read("A B"), "cut at %d", cut)
			r.must(r.Close())
		}
	}
}

func TestACrashBetweenLogAndMemtableRecoversEverything(t *testing.T) {
	r := newRig(t, manual)
	txn := r.transfer()
	var landed *simdisk.Disk
	r.disk.OnNext(simdisk.Sync, ".wal", func() error {
		require.Equal(t, "500 500", r.read("A B"), "the memtable must not have it yet")
		landed = r.disk.AfterCrash(simdisk.Loss{Data: simdisk.DataKept})
		return nil
	})
	r.must(txn.Commit())
	r.must(r.Close())
	r.disk = landed
	r.open()
	require.Equal(t, "400 600", r.read("A B"))
}

func TestLocksAreHeldUntilTheCommitIsDurable(t *testing.T) {
	r := newRig(t, manual)
	txn := r.transfer()
	var during error
	r.disk.OnNext(simdisk.Sync, ".wal", func() error {
		_, during = r.Begin().Get([]byte("A"))
		return nil
	})
	r.must(txn.Commit())
	require.ErrorIs(t, during, engine.ErrLockConflict)

	r.disk.OnNext(simdisk.Sync, ".wal", func() error {
		_, during = r.Begin().Get([]byte("plain"))
		return nil
	})
	r.write("plain=1")
	require.ErrorIs(t, during, engine.ErrLockConflict)
	r.requireNoLocks()
}

func TestAFailedCommitSaysSoAndReleasesItsLocks(t *testing.T) {
	r := newRig(t, manual)
	txn := r.transfer()
	r.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)
	require.ErrorIs(t, txn.Commit(), simdisk.ErrFull)
	r.requireNoLocks()
	require.Equal(t, "500 500", read(t, r.Begin(), "A B"))
}

func TestADurableCommitNeverReportsAFailedFlush(t *testing.T) {
	r := newRig(t, tiny)
	r.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)
	acked := 0
	for ; r.Update(t.Context(), func(txn *engine.LockingTxn) error { return txn.Put(key(acked), []byte("v")) }) == nil; acked++ {
		r.requireNoLocks()
	}
	r.crash(simdisk.Loss{})
	require.Equal(t, "v -", r.read(fmt.Sprintf("%s %s", key(acked-1), key(acked))))
}

func TestABatchAppliesInOrderAndReplaysBesidePuts(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=put b=put")
	var b engine.Batch
	k := []byte("c")
	v := []byte("first")
	b.Put(k, v)
	k[0] = 'd'
	b.Put(k, v)
	clear(v)
	b.Put(k, []byte("second"))
	b.Delete([]byte("a"))
	r.must(r.Write(&b, engine.WriteOptions{}))
	r.must(r.Write(&engine.Batch{}, engine.WriteOptions{}))
	r.write("b=again")
	require.EqualValues(t, 4, r.Stats().Commits)
	r.crash(simdisk.Loss{})
	require.Equal(t, "- again first second", r.read("a b c d"))
}

func TestOneBadWriteRefusesTheWholeBatch(t *testing.T) {
	r := newRig(t, manual)
	var b engine.Batch
	b.Put([]byte("a"), []byte("1"))
	b.Delete(nil)
	b.Put([]byte("b"), []byte("1"))
	require.ErrorIs(t, r.Write(&b, engine.WriteOptions{}), engine.ErrEmptyKey)
	require.Equal(t, "- -", r.read("a b"))
}

func TestNoSyncAppliesToOneWrite(t *testing.T) {
	r := newRig(t, manual)
	var b engine.Batch
	b.Put([]byte("a"), []byte("1"))
	r.must(r.Write(&b, engine.WriteOptions{NoSync: true}))
	require.Equal(t, "1", r.read("a"))
	r.crash(simdisk.Loss{})
	require.Equal(t, "-", r.read("a"))
}

func TestAReaderNeverSeesHalfABatch(t *testing.T) {
	r := newRig(t, tiny)
	r.write("first=0000 last=0000")
	var writing errgroup.Group
	writing.Go(func() error {
		for round := 1; round <= 200; round++ {
			var b engine.Batch
			for _, k := range strings.Fields("first " + strings.Repeat("middle ", 30) + "last") {
				b.Put([]byte(k), fmt.Appendf(nil, "%04d", round))
			}
			if err := r.Write(&b, engine.WriteOptions{}); err != nil {
				return err
			}
		}
		return nil
	})
	for first := ""; first != "0200"; {
		first = r.read("first")
		require.GreaterOrEqual(t, r.read("last"), first)
	}
	r.must(writing.Wait())
}

func TestCommitsThatArriveDuringASyncShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		_, resume := r.disk.StallNext(simdisk.Sync, ".wal")
		var writers errgroup.Group
		for i := range 8 {
			var b engine.Batch
			b.Put(key(i), []byte("v"))
			// The second group's leader does not ask for a sync itself.
			writers.Go(func() error { return r.Write(&b, engine.WriteOptions{NoSync: i == 1 || i == 7}) })
			synctest.Wait()
		}
		resume()
		r.must(writers.Wait())
		require.EqualValues(t, 8, r.Stats().Commits)
		require.EqualValues(t, 2, r.Stats().CommitSyncs)
		r.crash(simdisk.Loss{})
		for i := range 7 {
			require.Equal(t, "v", r.read(string(key(i))))
		}
	})
}

func TestAFailureReachesEveryWriterThatIsWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		read(t, r.Begin(), "locked")
		verdict := make(chan error)
		r.disk.OnNext(simdisk.Sync, ".wal", func() error { return <-verdict })
		results := make(chan error)
		for _, k := range []string{"leader", "follower", "another", "locked"} {
			go func() { results <- r.Put([]byte(k), nil) }()
			synctest.Wait()
		}
		verdict <- simdisk.ErrIO
		for range 4 {
			require.ErrorIs(t, <-results, simdisk.ErrIO)
		}
	})
}
