package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestAScanThatEndsAtItsBoundHasReadTheGapBeforeIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("ann/1", "order")
	db.put("bob/1", "order")

	txn := db.BeginOptimistic()
	require.Len(t, scan(t, txn, "ann/", "bob/"), 1, "the scan must find Ann's only order")
	put(t, txn, "ann/2", "order")

	db.put("ann/3", "order")

	require.ErrorIs(t, txn.Commit(), engine.ErrConflict, "a new key between the last one scanned and the bound is a phantom")
}
