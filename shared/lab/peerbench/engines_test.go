package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func newTrial(t *testing.T, c contender, keys int) trial {
	return trial{engine: c, dir: t.TempDir(), keys: keys}
}

// openFilled returns a store with count entries. They are in tables if the engine
// flushes its memtable on Close or on Open.
func openFilled(t *testing.T, c contender, count int) store {
	t.Helper()
	dir := t.TempDir()
	s, err := c.open(dir, unsynced)
	require.NoError(t, err)
	fill := putInOrder(s)
	require.NoError(t, fill(0, count))
	require.NoError(t, s.Close())

	s, err = c.open(dir, unsynced)
	require.NoError(t, err)
	t.Cleanup(func() {
		require.NoError(t, s.Close())
	})
	return s
}

func TestEveryEngineReadsBackWhatItWasGivenAndALossIsNoticed(t *testing.T) {
	for _, c := range allEngines {
		s := openFilled(t, c, 200)
		for _, test := range []readTest{readAtRandom, scanAll, seekAtRandom} {
			_, err := test(newTrial(t, c, 200), s)
			require.NoError(t, err, c.name)

			_, err = test(newTrial(t, c, 400), s)
			require.Error(t, err, "%s lacks half of the keys", c.name)
		}
	}
}

func TestEveryEngineTellsAStoredKeyFromItsAbsentNeighbours(t *testing.T) {
	for _, c := range allEngines {
		s := openFilled(t, c, 200)
		_, err := readAbsent(newTrial(t, c, 200), s)
		require.NoError(t, err, c.name)

		var buf keyBuffer
		key := buf.storedKey(7)
		found, err := s.Has(key)
		require.NoError(t, err, c.name)
		require.True(t, found, c.name)

		prefix := key[:keySize-1]
		found, err = s.Has(prefix)
		require.NoError(t, err, c.name)
		require.False(t, found, "%s must not take a key's prefix for the key", c.name)
	}
}

func TestEveryEngineGivesTheQueueBackInOrder(t *testing.T) {
	for _, c := range allEngines {
		rate, err := queueOfTen(newTrial(t, c, 10_000))
		require.NoError(t, err, c.name)
		require.Positive(t, rate, c.name)
	}
}

func TestNoEngineLosesATransferUnderContention(t *testing.T) {
	for _, kind := range []txnKind{locking, optimistic} {
		w := transfers("transfers", "Transfers", busyBank, kind)
		for _, c := range turnOrder(allEngines, w, 0) {
			_, err := w.run(newTrial(t, c, 5000))
			require.NoError(t, err, "%s, %s", c.name, kind)
		}
	}
}

func TestALostTransferIsNoticed(t *testing.T) {
	s, err := openTerraceTxns(t.TempDir(), locking)
	require.NoError(t, err)
	require.NoError(t, busyBank.openAccounts(s))

	require.NoError(t, busyBank.checkBalances(s, 0))
	require.ErrorContains(t, busyBank.checkBalances(s, 1), "has a balance of 0")
	require.NoError(t, s.Close())
}

func TestAKeyTooManyOrTooFewIsNoticed(t *testing.T) {
	s := openFilled(t, terrace, 10)
	require.NoError(t, checkHoldsExactly(s, firstEntries(10)))
	require.Error(t, checkHoldsExactly(s, firstEntries(9)))
	require.Error(t, checkHoldsExactly(s, firstEntries(11)))
	require.Error(t, checkHoldsExactly(s, entries{first: 1, end: 10, valueSize: valueSize}))
}
