package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestCloseEndsEveryWaitAndEveryTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		holder := db.Begin()
		put(t, holder, "a", "1")

		// A plain Put and a transaction both wait for the holder's lock.
		putResult := make(chan error)
		go func() {
			putResult <- db.Put([]byte("a"), nil)
		}()
		waiterResult := make(chan error)
		go func() {
			waiter := db.BeginWaiting(t.Context())
			waiterResult <- waiter.Delete([]byte("a"))
		}()
		synctest.Wait()

		db.close()

		require.ErrorIs(t, <-putResult, engine.ErrClosed, "Close must end the wait of a Put")
		require.ErrorIs(t, <-waiterResult, engine.ErrClosed, "Close must end the wait of a transaction")

		_, err := holder.Get([]byte("a"))
		require.ErrorIs(t, err, engine.ErrClosed, "a transaction must not read after Close")
		require.ErrorIs(t, holder.Commit(), engine.ErrClosed, "a transaction must not commit after Close")

		err = db.Update(t.Context(), func(*engine.LockingTxn) error {
			return nil
		})
		require.ErrorIs(t, err, engine.ErrClosed, "Update must refuse a closed DB, even with nothing to write")

		err = db.Write(&engine.Batch{}, engine.WriteOptions{})
		require.ErrorIs(t, err, engine.ErrClosed, "Write must refuse a closed DB, even with nothing to write")
	})
}
