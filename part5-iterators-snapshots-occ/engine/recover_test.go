package engine_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func (r *rig) requireCorrupt(path string) {
	r.t.Helper()
	r.opts.FS = r.disk
	_, err := engine.Open("db", &r.opts)
	require.ErrorIs(r.t, err, engine.ErrCorrupt)
	require.ErrorContains(r.t, err, path)
}

func TestThereIsNoHoleBetweenTwoLogs(t *testing.T) {
	r := newRig(t, engine.Options{ManualWork: true, NoSync: true})
	r.write("a=1")
	r.must(r.Rotate())
	r.write("b=2")
	r.must(r.Sync())
	r.crash(simdisk.Loss{})
	require.Equal(t, "1 2", r.read("a b"))
}

func TestDamageAtTheEndOfAnOlderLogIsNoTornTail(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1")
	r.must(r.Rotate())
	r.write("b=2")
	r.powerOff(simdisk.Loss{})
	older := r.files(".wal")[0]
	r.must(r.disk.Edit(older, func(data []byte) []byte { return data[:len(data)-1] }))
	r.requireCorrupt(older)
}

func TestAnOlderLogThatLostWholeRecordsIsCorruption(t *testing.T) {
	for _, recordsLeft := range []int64{1, 0} {
		r := newRig(t, manual)
		r.write("a=1")
		recordSize := r.Stats().LogBytes
		r.write("b=2")
		r.must(r.Rotate())
		r.write("c=3")
		r.powerOff(simdisk.Loss{})
		older := r.files(".wal")[0]
		r.must(r.disk.Edit(older, func(data []byte) []byte { return data[:recordsLeft*recordSize] }))
		r.requireCorrupt(older)
	}
}

func TestAMissingNewestLogIsCorruption(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1")
	r.must(r.Rotate())
	r.write("b=2")
	r.powerOff(simdisk.Loss{})
	newest := r.files(".wal")[1]
	r.must(r.disk.Remove(newest))
	r.requireCorrupt(newest)
}

func TestOpenClearsTheOutputOfACompactionThatFilledTheDisk(t *testing.T) {
	r := newRig(t, manual)
	for i := range 100 {
		r.must(r.Put(key(i), make([]byte, 1000)))
	}
	r.flush("last=1")
	r.disk.SetCapacity(r.disk.Used() * 3 / 2)
	require.ErrorIs(t, r.Compact(), simdisk.ErrFull)
	require.ErrorIs(t, r.Close(), simdisk.ErrFull)

	r.open()
	r.write("more=2")
	require.Equal(t, "1 2", r.read("last more"))
}

func TestOpenClearsCompactedTablesThatWereNotYetDeleted(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=" + strings.Repeat("x", 10_000))
	r.disk.FailNext(simdisk.Remove, ".sst", simdisk.ErrBusy) // as if a reader still had it
	r.must(r.Compact())
	r.disk.SetCapacity(r.disk.Used())
	require.ErrorIs(t, r.Put([]byte("b"), nil), simdisk.ErrFull)
	require.ErrorIs(t, r.Close(), simdisk.ErrFull)

	r.open()
	require.Len(t, r.read("a"), 10_000)
}

// The edit can be read, since it is in the operating system's cache. Deleting
// the tables that it replaced would be fatal, since it is not on the disk.
func TestOpenDoesNotDeleteOnTheWordOfAnEditThatWasNeverSynced(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1")
	r.flush("b=2")
	r.disk.FailNext(simdisk.Sync, "MANIFEST", simdisk.ErrIO)
	require.ErrorIs(t, r.Compact(), simdisk.ErrIO)
	require.ErrorIs(t, r.Close(), simdisk.ErrIO)
	r.requireAfterEach(enginetest.CrashesDuring(r.disk, r.open), "a b", "1 2")
}

func TestOpenDoesNotDeleteOnTheWordOfAManifestWhoseNameWasNeverSynced(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 b=2")
	renamed := false
	r.disk.SetHook(func(op simdisk.Op) error {
		if renamed && op.Kind == simdisk.SyncDir {
			return simdisk.ErrIO
		}
		renamed = op.Is(simdisk.Rename, "MANIFEST.tmp")
		return nil
	})
	var err error
	for err == nil { // until a compaction has the manifest rewritten
		err = r.Compact()
	}
	require.ErrorIs(t, err, simdisk.ErrIO)
	require.ErrorIs(t, r.Close(), simdisk.ErrIO)
	r.requireAfterEach(enginetest.CrashesDuring(r.disk, r.open), "a b", "1 2")
}

func TestATombstoneStaysIfTheFilterBelowItCannotBeRead(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1")
	r.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, ".sst") {
			return simdisk.ErrIO
		}
		return nil
	})
	r.flush("-a")
	r.disk.SetHook(nil)
	require.Equal(t, "-", r.read("a"))
}

func TestAMissingFileIsCorruption(t *testing.T) {
	for _, ext := range []string{".wal", ".sst"} {
		r := newRig(t, manual)
		r.flush("a=1")
		r.write("b=2")
		r.powerOff(simdisk.Loss{Names: simdisk.NamesKept})
		path := r.files(ext)[0]
		r.must(r.disk.Remove(path))
		r.requireCorrupt(path)
	}
}

func TestNoTableIsDeletedAfterAFailedManifestSync(t *testing.T) {
	for _, fate := range []simdisk.DataLoss{simdisk.DataKept, simdisk.DataLost} {
		r := newRig(t, manual)
		r.flush("a=1")
		r.flush("b=2")
		r.disk.FailNext(simdisk.Sync, "MANIFEST", simdisk.ErrIO)
		require.ErrorIs(t, r.Compact(), simdisk.ErrIO)
		require.ErrorIs(t, r.Close(), simdisk.ErrIO)
		require.Len(t, r.files(".sst"), 3)
		r.crash(simdisk.Loss{Data: fate, Names: simdisk.NamesKept})
		require.Equal(t, "1 2", r.read("a b"))
		require.Len(t, r.files(".sst"), r.tables(), "Open must remove the leftovers")
	}
}

func TestACompactionThatCannotReadAnInputLosesNothing(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1")
	r.flush("b=2")
	r.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, r.Compact(), simdisk.ErrIO)
	require.Equal(t, "1 2", r.read("a b"))
}

func TestAfterAFailureNoWorkIsDue(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1")
	r.must(r.Rotate())
	r.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)
	for _, want := range []bool{true, false} {
		worked, err := r.Step()
		require.ErrorIs(t, err, simdisk.ErrFull)
		require.Equal(t, want, worked)
	}
}

// requireAfterEach opens each disk, and reads the same from all.
func (r *rig) requireAfterEach(disks []*simdisk.Disk, keys, want string) {
	r.t.Helper()
	require.Greater(r.t, len(disks), 10)
	for _, disk := range disks {
		r.must(r.Close())
		r.disk = disk
		r.open()
		require.Equal(r.t, want, r.read(keys))
	}
}

func TestALogOutlastsEveryFlushOfItsRecovery(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1 b=2 c=3 d=4 e=5 a=6")
	r.powerOff(simdisk.Loss{})
	r.opts.MemtableSize = 150 // two entries
	r.requireAfterEach(enginetest.CrashesDuring(r.disk, r.open), "a b c d e", "6 2 3 4 5")
}

func TestAnySubsetOfUnsyncedDirectoryChangesWillDo(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1 b=2")
	r.requireAfterEach(enginetest.CrashesDuring(r.disk, func() {
		for range 20 { // enough for the manifest to be rewritten
			r.must(r.Compact())
		}
	}), "a b", "1 2")
}

func TestEditsAfterATornManifestAreKept(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1")
	r.disk.FailNext(simdisk.Write, "MANIFEST", simdisk.ErrFull)
	require.ErrorIs(t, r.Flush(), simdisk.ErrFull)
	r.crash(simdisk.Loss{Data: simdisk.DataKept})
	r.flush("b=2")
	r.crash(simdisk.Loss{Names: simdisk.NamesKept})
	require.Equal(t, "1 2", r.read("a b"))
}

func TestADamagedTableIsAnErrorAndNotAnOlderValue(t *testing.T) {
	r := newRig(t, manual)
	r.flush("name=Zoe")
	r.flush("name=Alice")
	newer := r.files(".sst")[1]
	r.must(r.disk.Edit(newer, func(data []byte) []byte { return bytes.Replace(data, []byte("Alice"), []byte("Aljce"), 1) }))
	_, err := r.Get([]byte("name"))
	require.ErrorIs(t, err, engine.ErrCorrupt)
	require.ErrorContains(t, err, newer)
}

func TestALogLargerThanAMemtableIsRecoveredInPieces(t *testing.T) {
	r := newRig(t, manual)
	for i := range 100 {
		r.must(r.Put(key(i%40), key(i)))
	}
	r.opts.MemtableSize = 2 << 10
	r.crash(simdisk.Loss{})
	require.Greater(t, r.tables(), 3)
	for i := 60; i < 100; i++ {
		require.Equal(t, string(key(i)), r.read(string(key(i%40))))
	}
}
