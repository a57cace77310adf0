package enginetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// Durability checks that a crash loses no write that was promised to be durable.
func Durability(t *testing.T, e Engine) {
	run(t, e, "an acknowledged write survives a power cut", func(_ *testing.T, f *fixture) {
		f.put("a", "1")
		f.put("b", "2")
		f.delete("a")

		f.crashAndRecover(powerCut)
		f.requireValue("a", absent)
		f.requireValue("b", "2")
	})

	run(t, e, "a write that did not reach the log is not read", func(t *testing.T, f *fixture) {
		for _, operation := range []simdisk.Kind{simdisk.Write, simdisk.Sync} {
			putting := newFixture(t, f.Engine)
			putting.put("a", "old")
			putting.disk.FailNext(operation, ".wal", simdisk.ErrIO)
			require.ErrorIs(t, putting.db.Put([]byte("a"), []byte("new")), simdisk.ErrIO, "Put, when the log's %s fails", operation)
			putting.requireValue("a", "old")

			deleting := newFixture(t, f.Engine)
			deleting.put("a", "old")
			deleting.disk.FailNext(operation, ".wal", simdisk.ErrIO)
			require.ErrorIs(t, deleting.db.Delete([]byte("a")), simdisk.ErrIO, "Delete, when the log's %s fails", operation)
			deleting.requireValue("a", "old")
		}
	})

	run(t, e, "Sync and Close report a sync that fails", func(t *testing.T, f *fixture) {
		syncing := newNoSyncFixture(t, f.Engine)
		syncing.put("a", "1")
		syncing.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		require.ErrorIs(t, syncing.db.Sync(), simdisk.ErrIO, "Sync")

		closing := newNoSyncFixture(t, f.Engine)
		closing.put("a", "1")
		closing.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		require.ErrorIs(t, closing.db.Close(), simdisk.ErrIO, "Close")
		require.Zero(t, closing.disk.OpenFiles(), "a Close that fails must still close every file")
	})

	run(t, e, "a NoSync write survives a kill, and a power cut after Sync or Close", func(t *testing.T, f *fixture) {
		f.noSync = true
		f.reopen()

		f.put("killed", "1")
		f.crashAndRecover(processKill)

		f.put("synced", "1")
		require.NoError(t, f.db.Sync())
		f.put("unsynced", "1")
		f.crashAndRecover(powerCut)

		f.put("closed", "1")
		f.close()
		f.crashAndRecover(powerCut)

		f.requireValue("killed", "1")
		f.requireValue("synced", "1")
		f.requireValue("unsynced", absent)
		f.requireValue("closed", "1")
	})
}

// TornTails checks that Open drops what a crash has left half-written.
func TornTails(t *testing.T, e Engine) {
	// A torn write either leaves the file short, or leaves zeros at its end.
	run(t, e, "a tail torn at any byte is dropped, and later writes are kept", func(t *testing.T, f *fixture) {
		for lost := 1; lost <= 24; lost++ {
			short := newFixture(t, f.Engine)
			short.crashAfterTwoWrites()
			short.cutTail(short.newestWAL(), lost)
			short.requireTornWriteIsDropped()

			zeroed := newFixture(t, f.Engine)
			zeroed.crashAfterTwoWrites()
			zeroed.zeroTail(zeroed.newestWAL(), lost)
			zeroed.requireTornWriteIsDropped()
		}
	})

	run(t, e, "unsynced writes that land out of order leave a prefix", func(t *testing.T, f *fixture) {
		for seed := range uint64(20) {
			requirePrefixSurvives(t, f.Engine, seed)
		}
	})
}

// InterruptedOpens cuts the power at each step of Open.
func InterruptedOpens(t *testing.T, e Engine) {
	run(t, e, "a crash at any step of the first Open is recovered from", func(_ *testing.T, f *fixture) {
		f.close()
		f.disk = simdisk.New()

		for _, afterCrash := range CrashesDuring(f.disk, f.open) {
			f.close()
			f.disk = afterCrash
			f.open()
			f.put("a", "1")
			f.crashAndRecover(powerCut)
			f.requireValue("a", "1")
		}
	})

	run(t, e, "a crash at any step of a recovery is recovered from", func(_ *testing.T, f *fixture) {
		f.crashAfterTwoWrites()
		f.cutTail(f.newestWAL(), 3)

		for _, afterCrash := range CrashesDuring(f.disk, f.open) {
			f.close()
			f.disk = afterCrash
			f.open()
			f.requireValue("a", "1")
			f.requireValue("torn", absent)
		}
	})
}

// Corruption checks that damage is reported if a later record shows that the
// damaged bytes had been synced.
func Corruption(t *testing.T, e Engine) {
	run(t, e, "damage that a later record vouches for is corruption", func(_ *testing.T, f *fixture) {
		f.put("name", "Alice")
		f.put("b", "2")
		f.crash(powerCut)

		wal := f.newestWAL()
		f.flipBit(wal, "Alice")
		f.requireCorrupt(wal + " at offset 0")
	})
}

// CorruptionAtTheEnd damages the last record. No later record can show that it had
// been synced, so the proof has to come from what Open and Close leave behind.
func CorruptionAtTheEnd(t *testing.T, e Engine) {
	run(t, e, "what Open has recovered is vouched for", func(t *testing.T, f *fixture) {
		f.put("name", "Alice")
		f.crashAndRecover(powerCut)
		f.crash(powerCut)

		// From part 3 on the value is in a table by now, where only a read finds the damage.
		for name, content := range f.files() {
			if strings.Contains(content, "Alice") {
				f.flipBit(name, "Alice")
			}
		}
		db, err := f.Open(dbDir, Options{FS: f.disk})
		if err == nil {
			f.db = db
			_, err = db.Get([]byte("name"))
		}
		require.ErrorIs(t, err, f.ErrCorrupt)
	})

	run(t, e, "after a clean Close even the last record is vouched for", func(_ *testing.T, f *fixture) {
		f.put("name", "Alice")
		f.close()

		wal := f.newestWAL()
		f.flipBit(wal, "Alice")
		f.requireCorrupt(wal + " at offset 0")

		wholeFile := len(f.files()[wal])
		f.cutTail(wal, wholeFile)
		f.requireCorrupt(wal)
	})
}

// crashAfterTwoWrites leaves a WAL whose last record, of the key "torn", is
// there for the caller to tear.
func (f *fixture) crashAfterTwoWrites() {
	f.t.Helper()
	f.put("a", "1")
	f.put("torn", "value")
	f.crash(processKill)
}

// requireTornWriteIsDropped follows crashAfterTwoWrites. It also checks that the
// torn bytes do not hide a later write from the next recovery.
func (f *fixture) requireTornWriteIsDropped() {
	f.t.Helper()
	f.open()
	f.put("b", "2")
	f.crashAndRecover(powerCut)

	f.requireValue("a", "1")
	f.requireValue("torn", absent)
	f.requireValue("b", "2")
}

// requirePrefixSurvives makes unsynced writes, and lets the disk keep any of
// their bytes. A write may then survive only if all the earlier ones do.
func requirePrefixSurvives(t *testing.T, e Engine, seed uint64) {
	t.Helper()
	const writes = 40
	f := newNoSyncFixture(t, e)
	for i := range writes {
		f.put(numberedKey(i), "v")
	}

	f.crashAndRecover(simdisk.Loss{Data: simdisk.DataReordered, Names: simdisk.NamesSome, Seed: seed})
	for i := 1; i < writes; i++ {
		earlier := f.get(numberedKey(i - 1))
		later := f.get(numberedKey(i))
		if earlier == absent {
			require.Equal(t, absent, later, "seed %d: a write survived and the one before it did not", seed)
		}
	}
}
