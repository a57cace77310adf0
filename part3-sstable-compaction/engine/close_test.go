package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/testkit/waittest"
)

func TestCloseFreesAStalledWriter(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		resumeFlush := db.holdNextTableSync()
		writerResult := startStalledWriter(db)

		// Close waits for the flush, so it needs a goroutine of its own.
		closed := runUntilItWaits(db.Close)
		require.Empty(t, closed, "Close must wait for the flush")
		err := requireEnded(t, writerResult, "Close must free the writer before the flush ends")
		require.ErrorIs(t, err, engine.ErrClosed, "the stalled Put")
		resumeFlush()
		require.NoError(t, <-closed, "Close")

		require.ErrorIs(t, db.Flush(), engine.ErrClosed, "Flush must refuse a closed DB")
		require.ErrorIs(t, db.Compact(), engine.ErrClosed, "Compact must refuse a closed DB")
		require.Len(t, db.files(".sst"), db.tableCount(), "Close must tidy up after a flush that it cut short")

		db.open()
		requireValue(t, db, numberedKey(0), "value", "the writes before the stall must survive")
	})
}
