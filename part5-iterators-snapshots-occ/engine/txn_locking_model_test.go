package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// A modelTxn is a transaction, and what the rules say about it.
type modelTxn struct {
	*engine.LockingTxn
	room   int // the bytes that its buffer could take when it was empty
	writes map[string]record.Write
	locks  map[string]lock.Mode
}

// A txnRun makes random calls on a few transactions, and checks each against a model.
type txnRun struct {
	t         *testing.T
	db        *testDB
	txns      []*modelTxn
	committed map[string]record.Write
	payloads  []string
	traced    []string // the trace of the present call
	calls     callList
}

// A callList is the calls of a random test so far, for its failures to print.
type callList []string

func (c callList) String() string { return "after these calls:\n" + strings.Join(c, "\n") }

// begin puts a new transaction, with little room in its buffer, at an index.
func (r *txnRun) begin(i int) {
	txn := &modelTxn{LockingTxn: r.db.Begin(), room: 12, writes: map[string]record.Write{}, locks: map[string]lock.Mode{}}
	txn.LeaveRoomFor(txn.room)
	r.txns[i] = txn
}

func (r *txnRun) requireTrace(want ...string) {
	r.t.Helper()
	require.Equal(r.t, want, r.traced, "the trace of the last call, %v", r.calls)
}

// requireEnded checks a transaction that is over, and begins another in its place.
func (r *txnRun) requireEnded(txn *modelTxn, cause error) {
	require.Zero(r.t, txn.BufferedWrites(), "the writes in the buffer of a transaction that is over, %v", r.calls)
	err := txn.Delete([]byte("a"))
	require.ErrorIs(r.t, err, engine.ErrTxnDone, "a later Delete, %v", r.calls)
	require.ErrorIs(r.t, err, cause, "a later Delete, %v", r.calls)
	r.begin(slices.Index(r.txns, txn))
}

// lock reports whether a claim is granted. If not, it checks the error of the call.
func (r *txnRun) lock(txn *modelTxn, key string, mode lock.Mode, err error) bool {
	for _, other := range r.txns {
		held, isHeld := other.locks[key]
		if other != txn && isHeld && max(held, mode) == lock.Exclusive {
			require.ErrorIs(r.t, err, engine.ErrLockConflict, "the last call, %v", r.calls)
			require.NotErrorIs(r.t, err, engine.ErrTxnDone, "the call that meets a conflict must return the error of Acquire, %v", r.calls)
			require.NotContains(r.t, r.traced, "buffer", "the trace of the last call, %v", r.calls)
			require.NotContains(r.t, r.traced, "read", "the trace of the last call, %v", r.calls)
			r.requireEnded(txn, err)
			return false
		}
	}
	txn.locks[key] = max(txn.locks[key], mode)
	return true
}

func (r *txnRun) read(txn *modelTxn, key string, mode lock.Mode, get func([]byte) ([]byte, error)) {
	value, err := get([]byte(key))
	w, isOwn := txn.writes[key]
	if isOwn {
		r.requireTrace("read own write")
	} else {
		if !r.lock(txn, key, mode, err) {
			return
		}
		r.requireTrace("lock", "read")
		w = r.committed[key]
	}

	if w.Key == nil || w.Kind == record.Delete {
		require.ErrorIs(r.t, err, engine.ErrNotFound, "the last call, %v", r.calls)
		return
	}
	require.NoError(r.t, err, "the last call, %v", r.calls)
	require.Equal(r.t, w.Value, value, "the value of the last call, %v", r.calls)
	clear(value)
}

func (r *txnRun) write(txn *modelTxn, w record.Write) {
	borrowed := w.Clone()
	var err error
	if w.Kind == record.Put {
		err = txn.Put(borrowed.Key, borrowed.Value)
	} else {
		err = txn.Delete(borrowed.Key)
	}
	clear(borrowed.Key)
	clear(borrowed.Value)

	size := w.Size()
	for key, other := range txn.writes {
		if key != string(w.Key) {
			size += other.Size()
		}
	}
	if size > txn.room {
		require.ErrorIs(r.t, err, engine.ErrTooLarge, "a write that makes %d bytes where %d fit, %v", size, txn.room, r.calls)
		r.requireTrace()
	} else if r.lock(txn, string(w.Key), lock.Exclusive, err) {
		require.NoError(r.t, err, "a write that makes %d bytes where %d fit, %v", size, txn.room, r.calls)
		r.requireTrace("lock", "buffer")
		txn.writes[string(w.Key)] = w
	}
}

func (r *txnRun) commit(txn *modelTxn) {
	require.NoError(r.t, txn.Commit(), "the last call, %v", r.calls)
	var writes []record.Write
	for _, key := range slices.Sorted(maps.Keys(txn.writes)) {
		writes = append(writes, txn.writes[key])
	}
	if len(writes) > 0 {
		r.payloads = append(r.payloads, string(record.AppendTransaction(nil, writes)))
	}
	maps.Copy(r.committed, txn.writes)
	r.requireEnded(txn, engine.ErrTxnDone)
}

// call makes one random call, and then checks who holds which lock.
func (r *txnRun) call(random *rand.Rand) {
	keys := []string{"B", "a", "a\x00", "ab", "b", "\xff"}
	key := keys[random.IntN(len(keys))]
	txn := r.txns[random.IntN(len(r.txns))]
	note := func(call string) { r.calls = append(r.calls, fmt.Sprintf("T%d: %s", txn.ID(), call)) }
	r.traced = nil

	switch random.IntN(14) {
	case 0:
		note("Rollback")
		txn.Rollback()
		r.requireEnded(txn, engine.ErrTxnDone)
	case 1, 2:
		note("Commit")
		r.commit(txn)
	case 3, 4, 5:
		note(fmt.Sprintf("Get %q", key))
		r.read(txn, key, lock.Shared, txn.Get)
	case 6, 7:
		note(fmt.Sprintf("GetForUpdate %q", key))
		r.read(txn, key, lock.Exclusive, txn.GetForUpdate)
	case 8, 9:
		note(fmt.Sprintf("Delete %q", key))
		r.write(txn, record.Write{Kind: record.Delete, Key: []byte(key)})
	default:
		value := "0123456789"[random.IntN(11):]
		note(fmt.Sprintf("Put %q %q", key, value))
		r.write(txn, record.Write{Kind: record.Put, Key: []byte(key), Value: []byte(value)})
	}

	var want []string
	for _, key := range keys {
		for _, txn := range r.txns {
			mode, isHeld := txn.locks[key]
			if isHeld {
				want = append(want, key+" "+mode.String())
			}
		}
	}
	require.Equal(r.t, want, r.db.heldLocks(), "the locks that are held, %v", r.calls)
}

func TestRandomCallsOnTransactionsFollowTheRules(t *testing.T) {
	for seed := range 24 {
		run := &txnRun{t: t, txns: make([]*modelTxn, 1+seed/8), committed: map[string]record.Write{}}
		run.db = newTestDB(t, traceLockingSteps(&run.traced))
		for i := range run.txns {
			run.begin(i)
		}

		random := rand.New(rand.NewPCG(uint64(seed), 4))
		for range 80 {
			run.call(random)
		}

		require.Equal(t, run.payloads, run.db.loggedPayloads(), "the records in the WAL, %v", run.calls)
	}
}
