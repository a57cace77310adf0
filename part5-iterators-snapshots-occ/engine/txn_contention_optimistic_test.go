package engine_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/testkit/waittest"
)

// Only the first attempt of UpdateOptimistic runs without locks. A retry first
// locks what the earlier attempts touched, so it cannot lose on those keys again. The
// bounds on the attempts hold in whatever order the scheduler runs the clients.

func TestConcurrentOptimisticIncrementsAllCount(t *testing.T) {
	const clients = 8
	const commitsEach = 200
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		db.put("counter", "0")

		db.runClients(clients, commitsEach, func(int) (int, error) {
			return db.countedUpdateOptimistic(increment("counter"))
		})

		requireValue(t, db, "counter", "1600", "no update may be lost")
	})
}

func TestAThousandClientsOfEitherKindNeedTwoAttemptsAtMost(t *testing.T) {
	const clients = 1000
	const commitsEach = 3
	for _, lockingClients := range []int{0, clients / 2} {
		t.Run(fmt.Sprintf("%d of them locking", lockingClients), func(t *testing.T) {
			waittest.Bubble(t, func(t *testing.T) {
				db := newTestDB(t, engine.Options{})

				mostAttempts := db.runClients(clients, commitsEach, func(client int) (int, error) {
					if client < lockingClients {
						return db.countedUpdate(increment("counter"))
					}
					return db.countedUpdateOptimistic(increment("counter"))
				})

				requireValue(t, db, "counter", "3000", "no update may be lost")
				require.LessOrEqual(t, mostAttempts, 2, "a retry locks the counter first, so it must not lose again")
			})
		})
	}
}

func TestALongOptimisticUpdateGetsPastShortWriters(t *testing.T) {
	counters := numberedKeys(200)
	db := newTestDB(t, engine.Options{})
	stopWriters := db.startBusyClients(8, func(random *rand.Rand) error {
		runtime.Gosched() // The long transaction gets its turns too.
		counter := counters[random.IntN(len(counters))]
		return db.Put([]byte(counter), []byte("0"))
	})

	attempts, err := db.countedUpdateOptimistic(increment(counters...))
	stopWriters()

	require.NoError(t, err, "the long transaction must commit")
	require.LessOrEqual(t, attempts, 2, "a retry locks all the counters first, so it must not lose again")
}

func TestAShortOptimisticUpdateGetsPastLockingClients(t *testing.T) {
	db := newTestDB(t, engine.Options{LockTimeout: -1}) // The clock is real here, and must not decide anything.
	stopClients := db.startBusyClients(8, func(*rand.Rand) error {
		_, err := db.countedUpdate(increment("counter"))
		return err
	})

	attempts, err := db.countedUpdateOptimistic(increment("counter"))
	stopClients()

	require.NoError(t, err, "the optimistic transaction must commit")
	require.LessOrEqual(t, attempts, 2, "a retry joins the counter's wait queue, so it must not lose again")
}
