package engine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/testkit/waittest"
)

// Go's scheduler decides who meets whom in these tests. So they bound the
// attempts of a commit by figures that hold for any order.

func TestConcurrentLockingIncrementsAllCount(t *testing.T) {
	const clients = 8
	const commitsEach = 200
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.put("counter", "0")

		db.runClients(clients, commitsEach, func(int) (int, error) {
			return db.countedUpdate(increment("counter"))
		})

		requireValue(t, db, "counter", "1600", "no update may be lost")
	})
}

func TestAThousandClientsOfOneCounterNeedTwoAttemptsAtMost(t *testing.T) {
	const clients = 1000
	const commitsEach = 3
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{})

		mostAttempts := db.runClients(clients, commitsEach, func(int) (int, error) {
			return db.countedUpdate(increment("counter"))
		})

		requireValue(t, db, "counter", "3000", "no update may be lost")
		require.LessOrEqual(t, mostAttempts, 2, "a retry locks the counter first, so it must not lose again")
	})
}

// Each lost attempt adds a read or a write to what the next attempt locks first.
// There are two reads and two writes, so at most four attempts are lost.
func TestClientsWhoTakeTwoKeysInEitherOrderNeedFiveAttemptsAtMost(t *testing.T) {
	const clients = 200
	const commitsEach = 5
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{})

		mostAttempts := db.runClients(clients, commitsEach, func(client int) (int, error) {
			if client%2 == 0 {
				return db.countedUpdate(increment("a", "b"))
			}
			return db.countedUpdate(increment("b", "a"))
		})

		requireValue(t, db, "a", "1000", "no update may be lost")
		requireValue(t, db, "b", "1000", "no update may be lost")
		require.LessOrEqual(t, mostAttempts, 5, "a transaction must not lose twice at the same step")
	})
}

func TestALongUpdateGetsPastManyShortOnes(t *testing.T) {
	const shortClients = 16
	waittest.Bubble(t, func(t *testing.T) {
		counters := numberedKeys(100)
		db := newTestDB(t, manualWork)
		stopClients := db.startBusyClients(shortClients, func(random *rand.Rand) error {
			one := counters[random.IntN(len(counters))]
			other := counters[random.IntN(len(counters))]
			_, err := db.countedUpdate(slowly(increment(one, other)))
			return err
		})
		defer stopClients()

		attempts, err := db.countedUpdate(slowly(increment(counters...)))

		require.NoError(t, err, "the long transaction must commit")
		require.LessOrEqual(t, attempts, shortClients+1, "a transaction may lose only to those that began before it")
	})
}

// A slowReader lets a millisecond pass on the simulated clock before each read.
type slowReader struct{ readWriter }

func (r slowReader) Get(key []byte) ([]byte, error) {
	waittest.AdvanceClock(time.Millisecond)
	return r.readWriter.Get(key)
}

// slowly makes the body of a transaction take time, so that others come in between.
func slowly(body func(readWriter) error) func(readWriter) error {
	return func(txn readWriter) error {
		return body(slowReader{txn})
	}
}
