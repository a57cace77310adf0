package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestAKeyWithoutAValueConflictsOnlyIfItWasWrittenSince(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("deleted", "1")
	db.delete("deleted")

	for _, key := range []string{"deleted", "never written"} {
		txn := db.BeginOptimistic()
		requireAbsent(t, txn, key)
		put(t, txn, "result", "1")
		require.NoError(t, txn.Commit(), "nobody has touched %q since the transaction began", key)
	}

	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "fleeting")
	put(t, txn, "result", "2")
	db.put("fleeting", "1")
	db.delete("fleeting")
	require.ErrorIs(t, txn.Commit(), engine.ErrConflict, "a key that was read has come and gone, and so has newer versions")
}
