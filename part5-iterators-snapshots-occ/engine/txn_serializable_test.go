package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// This test runs plain reads and writes, snapshots and every kind of transaction
// at once, and records what each of them read and wrote. The checker Porcupine
// then looks for a serial order that explains the whole history.

// historyKeys is the number of keys in use. Key number k is the single byte k.
const historyKeys = 4

// A dbState holds the value of each key. The empty string means that it has none.
type dbState [historyKeys]string

// An access is one step of a transaction: a write, or a read with its result.
type access struct {
	key     int
	value   string
	isWrite bool
}

// applySerially runs a transaction alone. It returns the state afterwards, and
// whether each read would have returned what it really did.
func applySerially(state dbState, accesses []access) (next dbState, readsMatch bool) {
	for _, step := range accesses {
		if step.isWrite {
			state[step.key] = step.value
		} else if state[step.key] != step.value {
			return state, false
		}
	}
	return state, true
}

// serialModel is what the engine has to look like: one transaction at a time,
// each at some instant between its call and its return. Porcupine's interface
// asks for the type any.
var serialModel = porcupine.Model{
	Init: func() any {
		return dbState{}
	},
	Step: func(state, input, _ any) (bool, any) {
		next, readsMatch := applySerially(state.(dbState), input.([]access))
		return readsMatch, next
	},
}

// A getterAndIterable is anything that offers both ways of reading.
type getterAndIterable interface {
	getter
	iterable
}

// A recordingClient runs random operations on one goroutine, and records them.
type recordingClient struct {
	id     int
	db     *engine.DB
	random *rand.Rand
	clock  *atomic.Int64 // All clients share this counter, which orders calls and returns.

	value    string   // The current operation writes this value, and no other does.
	accesses []access // The current operation has made these accesses so far.
	history  []porcupine.Operation
}

// run makes a number of operations. One that ends in a conflict must have had no
// effect, so it stays out of the history.
func (c *recordingClient) run(ctx context.Context, operations int) error {
	for i := range operations {
		// However few commits get through, some compactions run beside the transactions.
		if c.id == 0 && i%100 == 50 {
			if err := c.db.Compact(); err != nil {
				return err
			}
		}

		c.value = fmt.Sprintf("%d-%d", c.id, i)
		c.accesses = nil

		called := c.clock.Add(1)
		err := c.randomOperation(ctx)
		returned := c.clock.Add(1)

		if errors.Is(err, engine.ErrConflict) {
			continue
		}
		if err != nil {
			return err
		}
		c.history = append(c.history, porcupine.Operation{
			ClientId: c.id,
			Input:    c.accesses,
			Call:     called,
			Return:   returned,
		})
	}
	return nil
}

func (c *recordingClient) randomOperation(ctx context.Context) error {
	switch c.random.IntN(7) {
	case 0:
		return c.transact(c.db.Begin())
	case 1:
		return c.transact(c.db.BeginWaiting(ctx))
	case 2, 3:
		return c.transact(c.db.BeginOptimistic())
	case 4:
		return c.write(c.db)
	case 5:
		return c.read(c.db)
	default:
		return c.readSnapshotTwice()
	}
}

// transact makes three accesses and commits. Each access is more likely to be a
// write than the one before, and the last always is.
func (c *recordingClient) transact(txn transaction) error {
	const steps = 3
	defer txn.Rollback()
	for step := range steps {
		var err error
		if c.random.IntN(steps) <= step {
			err = c.write(txn)
		} else {
			err = c.read(txn)
		}
		if err != nil {
			return err
		}
	}
	return txn.Commit()
}

func (c *recordingClient) readSnapshotTwice() error {
	snapshot := c.db.GetSnapshot()
	defer snapshot.Release()
	if err := c.read(snapshot); err != nil {
		return err
	}
	return c.read(snapshot)
}

// read gets a random key, or one time in three scans from it.
func (c *recordingClient) read(from getterAndIterable) error {
	runtime.Gosched() // Other clients get a chance to come in between.
	key := c.random.IntN(historyKeys)
	if c.random.IntN(3) == 0 {
		return c.scanFrom(from, key)
	}

	value, err := from.Get([]byte{byte(key)})
	if err != nil && !errors.Is(err, engine.ErrNotFound) {
		return err
	}
	c.accesses = append(c.accesses, access{key: key, value: string(value)})
	return nil
}

// scanFrom records a scan as a read of every key in its range, absent ones too.
func (c *recordingClient) scanFrom(from iterable, lower int) error {
	var seen dbState
	it := from.NewIterator([]byte{byte(lower)}, nil)
	for key, value := range it.All() {
		seen[key[0]] = string(value)
	}
	for key := lower; key < historyKeys; key++ {
		c.accesses = append(c.accesses, access{key: key, value: seen[key]})
	}
	return it.Close()
}

// write puts a random key, or one time in four deletes it.
func (c *recordingClient) write(to writer) error {
	runtime.Gosched() // Other clients get a chance to come in between.
	key := c.random.IntN(historyKeys)
	if c.random.IntN(4) == 0 {
		c.accesses = append(c.accesses, access{key: key, isWrite: true})
		return to.Delete([]byte{byte(key)})
	}

	c.accesses = append(c.accesses, access{key: key, value: c.value, isWrite: true})
	return to.Put([]byte{byte(key)}, []byte(c.value))
}

func TestEverythingTogetherIsSerializable(t *testing.T) {
	opts := tinySizes
	opts.MemtableSize = 1 << 10
	db := newTestDB(t, opts)

	var clock atomic.Int64
	var clients []*recordingClient
	var group errgroup.Group
	for id := range 5 {
		client := &recordingClient{
			id:     id,
			db:     db.DB,
			random: rand.New(rand.NewPCG(uint64(id), 7)),
			clock:  &clock,
		}
		clients = append(clients, client)
		group.Go(func() error {
			return client.run(t.Context(), 500)
		})
	}
	require.NoError(t, group.Wait(), "an operation may fail only by a conflict")

	var history []porcupine.Operation
	for _, client := range clients {
		history = append(history, client.history...)
	}
	serializable := porcupine.CheckOperations(serialModel, history)
	require.True(t, serializable, "some serial order must explain what the %d operations read, but none does", len(history))
	db.requireNothingPinned()
	db.requireNoLocks()
}
