package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// countedUpdateOptimistic calls UpdateOptimistic, and also returns how many times
// fn was run.
func (db *testDB) countedUpdateOptimistic(fn func(readWriter) error) (attempts int, err error) {
	err = db.UpdateOptimistic(db.t.Context(), func(txn *engine.OptimisticTxn) error {
		attempts++
		return fn(txn)
	})
	return attempts, err
}

// A validationCase is what a rival does while a transaction is open, and what the
// transaction's Commit must then return. The rival puts first, and then deletes.
type validationCase struct {
	name    string
	puts    []pair
	deletes []string
	want    error
}

// runRival makes the rival's writes.
func (c validationCase) runRival(db *testDB) {
	db.t.Helper()
	for _, p := range c.puts {
		db.put(p.key, p.value)
	}
	for _, key := range c.deletes {
		db.delete(key)
	}
}

// requireOutcome checks the result of the transaction's Commit.
func (c validationCase) requireOutcome(t *testing.T, err error) {
	t.Helper()
	if c.want == nil {
		require.NoError(t, err, "Commit must succeed, since nothing that was read has changed")
	} else {
		require.ErrorIs(t, err, c.want, "Commit must fail, since something that was read has changed")
	}
}
