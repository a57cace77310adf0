package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestADeadlockSearchDoesNotWalkALongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		for range 100 {
			m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		}
		newcomer := m.newHolder(lock.Waiting, exclusive("b"))
		m.startWaiting(newcomer, exclusive("a"))

		found, visited := m.SearchForDeadlock(newcomer)
		require.False(t, found, "a long queue is not a deadlock")
		require.LessOrEqual(t, visited, 3, "the search needs only the newcomer, the front of the queue and the holder")
	})
}
