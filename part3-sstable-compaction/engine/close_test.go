package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/simdisk"
)

func TestCloseFreesAStalledWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		_, resumeFlush := db.disk.StallNext(simdisk.Sync, ".sst")
		writerResult := startStalledWriter(db)

		// Close waits for the flush, so it needs a goroutine of its own.
		var closer errgroup.Group
		closer.Go(db.Close)
		require.ErrorIs(t, <-writerResult, engine.ErrClosed, "Close must free the writer before the flush ends")
		resumeFlush()
		require.NoError(t, closer.Wait(), "Close")

		require.ErrorIs(t, db.Flush(), engine.ErrClosed, "Flush must refuse a closed DB")
		require.ErrorIs(t, db.Compact(), engine.ErrClosed, "Compact must refuse a closed DB")
		require.Len(t, db.files(".sst"), db.tableCount(), "Close must tidy up after a flush that it cut short")

		db.open()
		requireValue(t, db, numberedKey(0), "value", "the writes before the stall must survive")
	})
}
