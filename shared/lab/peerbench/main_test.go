package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShuffledVisitsEveryNumberOnce(t *testing.T) {
	for _, count := range []int{1, 1000, 1024} {
		seen := map[int]bool{}
		for i := range count {
			seen[shuffled(i, count)] = true
		}
		require.Len(t, seen, count)
	}
}

func TestEveryEngineReadsBackWhatItWasGivenAndALossIsNoticed(t *testing.T) {
	for name, open := range engines {
		s, err := open(t.TempDir(), false)
		require.NoError(t, err)
		require.NoError(t, fill(s, func(i int) int { return i })(0, 200))
		require.NoError(t, reads(rates{}, s, 200), name)
		require.Error(t, reads(rates{}, s, 300), name)
		require.NoError(t, s.Close())
	}
}

func TestTheTableComparesWithTheBestRival(t *testing.T) {
	r := results{terraceName: {{readRandom: 9000}, {readRandom: 10_000}, {readRandom: 11_000}}, "Pebble": {{readRandom: 20_000}}, "Badger": {{readRandom: 5000}}}
	require.Contains(t, r.table(), "| Read at random | 10.0 ±10% | – | 20.0 ±0% | 5.0 ±0% | 0.50× Pebble | 1.2×, **missed** |")
}

func TestEveryEngineGivesTheQueueBackInOrder(t *testing.T) {
	for name := range engines {
		r := rates{}
		require.NoError(t, queueOfTen(r, name, t.TempDir(), 100), name)
		require.Positive(t, r[queueRate], name)
	}
}

func TestAWindowWithAKeyTooManyOrTooFewIsNoticed(t *testing.T) {
	s, err := openTerrace(t.TempDir(), false)
	require.NoError(t, err)
	for i := 5; i < 10; i++ {
		require.NoError(t, s.Put(keyOf(new([keySize]byte), i), windowValue(i)))
	}
	require.NoError(t, checkWindow(s, 5, 10))
	require.Error(t, checkWindow(s, 6, 10))
	require.Error(t, checkWindow(s, 5, 11))
	require.NoError(t, s.Close())
}
