package engine_test

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// countedUpdate calls Update, and also returns how many times fn was run.
func (db *testDB) countedUpdate(fn func(readWriter) error) (attempts int, err error) {
	err = db.Update(db.t.Context(), func(txn *engine.LockingTxn) error {
		attempts++
		if attempts > 1000 {
			panic("Update has run its function 1,000 times, and is still retrying")
		}
		return fn(txn)
	})
	return attempts, err
}

// increment returns the body of a transaction that reads each of the counters,
// and then writes each back with 1 added.
func increment(counters ...string) func(readWriter) error {
	return func(txn readWriter) error {
		counts := make([]int, len(counters))
		for i, counter := range counters {
			count, err := readCounter(txn, counter)
			if err != nil {
				return err
			}
			counts[i] = count
			runtime.Gosched() // Other transactions get a chance to come in between.
		}
		for i, counter := range counters {
			value := strconv.Itoa(counts[i] + 1)
			if err := txn.Put([]byte(counter), []byte(value)); err != nil {
				return err
			}
		}
		return nil
	}
}

// readCounter reads a key as a number. An absent key counts as 0.
func readCounter(from getter, key string) (int, error) {
	value, err := from.Get([]byte(key))
	if errors.Is(err, engine.ErrNotFound) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(string(value))
}

// A commitFunc commits one transaction for the client with the given number, and
// says how many attempts that took.
type commitFunc func(client int) (attempts int, err error)

// runClients runs many clients at once, each of which commits several times. It
// returns the most attempts that any one commit needed.
func (db *testDB) runClients(clients, commitsEach int, commit commitFunc) int {
	db.t.Helper()
	mostAttempts := make([]int, clients)
	var group errgroup.Group
	for client := range clients {
		group.Go(func() error {
			for range commitsEach {
				attempts, err := commit(client)
				if err != nil {
					return err
				}
				mostAttempts[client] = max(mostAttempts[client], attempts)
			}
			return nil
		})
	}
	require.NoError(db.t, group.Wait(), "every client must get through")
	db.requireNoLocks()
	return slices.Max(mostAttempts)
}

// startBusyClients starts clients that do some work over and over, until the test
// calls stop. It returns once each of them has done the work for the first time.
func (db *testDB) startBusyClients(clients int, work func(random *rand.Rand) error) (stop func()) {
	var stopped atomic.Bool
	var group errgroup.Group
	var firstRound sync.WaitGroup
	firstRound.Add(clients)
	for client := range clients {
		group.Go(func() error {
			random := rand.New(rand.NewPCG(uint64(client), 4))
			err := work(random)
			firstRound.Done()
			for err == nil && !stopped.Load() {
				err = work(random)
			}
			return err
		})
	}
	firstRound.Wait()

	return func() {
		db.t.Helper()
		stopped.Store(true)
		require.NoError(db.t, group.Wait(), "the busy clients must get through too")
	}
}

// numberedKeys returns the first count of the numbered keys.
func numberedKeys(count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = numberedKey(i)
	}
	return keys
}
