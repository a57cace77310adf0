package engine_test

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/shared/testkit/waittest"
)

// Each transaction scans one range and inserts a phantom into the other's. No
// serial order lets both commit, since the later one would have seen the insert.
func TestOfTwoWhoInsertIntoEachOthersRangeAtMostOneCommits(t *testing.T) {
	for _, firstKind := range txnKinds {
		for _, secondKind := range txnKinds {
			name := firstKind.name + " and " + secondKind.name
			t.Run(name+", in empty ranges", func(t *testing.T) {
				db := newTestDB(t, manualWork)
				checkCrossedInserts(t, db, firstKind, secondKind)
			})
			t.Run(name+", in ranges with keys", func(t *testing.T) {
				db := newTestDB(t, manualWork)
				for _, key := range []string{"a1", "a2", "b1", "b2"} {
					db.put(key, "1")
				}
				checkCrossedInserts(t, db, firstKind, secondKind)
			})
		}
	}
}

// checkCrossedInserts runs one case of the test above.
func checkCrossedInserts(t *testing.T, db *testDB, firstKind, secondKind txnKind) {
	first := firstKind.begin(db)
	second := secondKind.begin(db)
	scan(t, first, "a", "b")
	scan(t, second, "b", "c")

	// If a Put meets a conflict, Commit reports it again.
	_ = first.Put([]byte("b3"), []byte("1"))
	_ = second.Put([]byte("a3"), []byte("1"))
	firstErr := first.Commit()
	secondErr := second.Commit()

	if firstErr == nil {
		require.ErrorIs(t, secondErr, engine.ErrConflict, "the first has committed, so the second must fail")
		requireValue(t, db, "b3", "1", "the winner's insert must apply")
		requireAbsent(t, db, "a3", "the loser's insert must not apply")
	} else {
		require.ErrorIs(t, firstErr, engine.ErrConflict, "the first may fail only by a conflict")
		require.NoError(t, secondErr, "the first has failed, so the second must commit")
		requireValue(t, db, "a3", "1", "the winner's insert must apply")
		requireAbsent(t, db, "b3", "the loser's insert must not apply")
	}
}

func TestARetryTakesForUpdateTheRangeThatItScannedAndWroteIn(t *testing.T) {
	db := newTestDB(t, manualWork)

	attempts := 0
	var held []lock.Claim
	err := db.UpdateOptimistic(t.Context(), func(txn *engine.OptimisticTxn) error {
		attempts++
		scan(t, txn, "a", "c")
		if attempts == 1 {
			db.put("a", "a phantom")
		}
		locks, err := db.Locks()
		for _, holding := range locks.Held {
			held = append(held, holding.Claim)
		}
		return errors.Join(err, txn.Put([]byte("b"), nil))
	})

	require.NoError(t, err)
	want := []lock.Claim{
		{Key: "b", Mode: lock.Exclusive},
		{Range: &ranges.Range{Lower: "a", Upper: "c"}, Mode: lock.Exclusive},
	}
	require.Equal(t, want, held, "the locks during the second attempt")
}

// appendRow counts the rows, and adds one that is named after the count. Two
// transactions that missed each other's row would write the same key.
func appendRow(txn transaction) error {
	// Every key that starts with "row" sorts before "rox".
	rows, err := countKeys(txn, "row", "rox")
	if err != nil {
		return err
	}
	runtime.Gosched() // Other transactions get a chance to come in between.
	key := fmt.Sprintf("row%04d", rows)
	return txn.Put([]byte(key), nil)
}

// The scheduler decides who meets whom, so this test checks only what holds in any order.
func TestClientsWhoScanARangeAndThenWriteIntoItAllGetThrough(t *testing.T) {
	const clients = 50
	const commitsEach = 2
	for _, kind := range txnKinds {
		t.Run(kind.name, func(t *testing.T) {
			waittest.Bubble(t, func(t *testing.T) {
				db := newTestDB(t, manualWork)

				db.runClients(clients, commitsEach, func(int) (attempts int, err error) {
					return 0, kind.update(db, appendRow)
				})

				requireValue(t, db, "row0099", "", "each of the 100 commits must have seen all the rows before its own")
				requireAbsent(t, db, "row0100", "each commit must add only one row")
			})
		})
	}
}

// All scan before any writes, so all but one lose. With shared ranges, the retries would do the same again.
func TestRetriesThatScanARangeAndThenWriteIntoItTakeTurns(t *testing.T) {
	const clients = 5
	for _, kind := range txnKinds {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			var attempts atomic.Int64
			var updates []*waittest.Call
			for client := range clients {
				updates = append(updates, waittest.Start(func() error {
					return kind.update(db, func(txn transaction) error {
						attempts.Add(1)
						_, err := countKeys(txn, "row", "rox")
						waittest.AdvanceClock(time.Duration(100+10*client) * time.Millisecond)
						return errors.Join(err, txn.Put(fmt.Append(nil, "row", client), nil))
					})
				}))
			}

			waittest.AdvanceClock(time.Minute)

			for _, update := range updates {
				require.NoError(t, update.Result(), "every %s client must get through", kind.name)
			}
			require.LessOrEqual(t, attempts.Load(), int64(2*clients), "the attempts of %d %s clients; a retry must not lose again", clients, kind.name)
		})
	}
}

func TestARetryTakesARangeForUpdateIfAnyAttemptHasWrittenInIt(t *testing.T) {
	db := newTestDB(t, manualWork)

	attempts := 0
	var held []lock.Holding
	err := db.UpdateOptimistic(t.Context(), func(txn *engine.OptimisticTxn) error {
		attempts++
		switch attempts {
		case 1:
			scan(t, txn, "a", "c")
			put(t, txn, "x", "1")
			db.put("a", "a phantom")
		case 2:
			requireAbsent(t, txn, "y")
			put(t, txn, "b", "1")
			db.put("y", "rival")
		default:
			locks, err := db.Locks()
			held = locks.Held
			return err
		}
		return nil
	})

	require.NoError(t, err)
	require.Len(t, held, 4, "the third attempt must hold b, x, y and the range")
	want := lock.Claim{Range: &ranges.Range{Lower: "a", Upper: "c"}, Mode: lock.Exclusive}
	require.Equal(t, want, held[3].Claim, "the first attempt has scanned the range, and the second has written in it")
}
