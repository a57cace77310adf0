package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// After a failed sync, the manifest's last edit may or may not be on the disk.
// The inputs and the output of the compaction must all stay until Open knows.
func TestNoTableIsDeletedAfterAFailedManifestSync(t *testing.T) {
	for _, unsyncedEdit := range []simdisk.DataLoss{simdisk.DataKept, simdisk.DataLost} {
		t.Run(unsyncedEdit.String(), func(t *testing.T) {
			db := newTestDB(t, manualWork)
			db.put("a", "1")
			db.flush()
			db.put("b", "2")
			db.flush()

			db.disk.FailNext(simdisk.Sync, "MANIFEST", simdisk.ErrIO)
			require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must report the failed sync")
			require.ErrorIs(t, db.Close(), simdisk.ErrIO, "Close must report the earlier failure")
			require.Len(t, db.files(".sst"), 3, "both inputs and the output must stay")

			db.crashAndRecover(simdisk.Loss{Data: unsyncedEdit, Names: simdisk.NamesKept})
			requireValue(t, db, "a", "1")
			requireValue(t, db, "b", "2")
			require.Len(t, db.files(".sst"), db.tableCount(), "Open must remove the tables that it does not need")
		})
	}
}

// Open can read the edit, since it is in the operating system's cache. But the
// edit is not on the disk, so deleting the tables that it replaced would be fatal.
func TestOpenDoesNotDeleteOnTheWordOfAnEditThatWasNeverSynced(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.put("b", "2")
	db.flush()

	db.disk.FailNext(simdisk.Sync, "MANIFEST", simdisk.ErrIO)
	require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must report the failed sync")
	require.ErrorIs(t, db.Close(), simdisk.ErrIO, "Close must report the earlier failure")

	images := enginetest.CrashesDuring(db.disk, db.open)
	db.requireRecoveryFromEach(images, map[string]string{"a": "1", "b": "2"})
}

// A rewritten manifest takes the old one's place by a rename. Until the
// directory is synced, a power cut can bring the old manifest back.
func TestOpenDoesNotDeleteOnTheWordOfAManifestWhoseNameWasNeverSynced(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.flush()

	// The hook fails the sync of the directory that follows the rename.
	justRenamed := false
	db.disk.SetHook(func(op simdisk.Op) error {
		if justRenamed && op.Kind == simdisk.SyncDir {
			return simdisk.ErrIO
		}
		justRenamed = op.Is(simdisk.Rename, "MANIFEST.tmp")
		return nil
	})
	// Each compaction adds an edit, so sooner or later the manifest is rewritten.
	var err error
	for range 1000 {
		err = db.Compact()
		if err != nil {
			break
		}
	}
	require.ErrorIs(t, err, simdisk.ErrIO, "Compact must report the failed sync")
	require.ErrorIs(t, db.Close(), simdisk.ErrIO, "Close must report the earlier failure")

	images := enginetest.CrashesDuring(db.disk, db.open)
	db.requireRecoveryFromEach(images, map[string]string{"a": "1", "b": "2"})
}

// An edit that was appended behind half of another could never be read.
func TestEditsAfterATornManifestAreKept(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.disk.FailNext(simdisk.Write, "MANIFEST", simdisk.ErrFull) // Half of the edit lands.
	require.ErrorIs(t, db.Flush(), simdisk.ErrFull, "Flush must report the failed write")
	db.crashAndRecover(simdisk.Loss{Data: simdisk.DataKept})

	db.put("b", "2")
	db.flush()
	db.crashAndRecover(simdisk.Loss{Names: simdisk.NamesKept})

	requireValue(t, db, "a", "1", "the write before the torn edit must survive")
	requireValue(t, db, "b", "2", "the flush after the torn edit must survive")
}
