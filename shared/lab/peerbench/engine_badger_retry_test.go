package main

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/stretchr/testify/require"
)

// pausesAfter returns the pauses that retryConflicts asks for when an attempt has
// some conflicts and then ends in last. Nothing really sleeps.
func pausesAfter(conflicts int, last error) ([]time.Duration, error) {
	var pauses []time.Duration
	sleep := func(pause time.Duration) {
		pauses = append(pauses, pause)
	}
	attempt := func() error {
		if conflicts == 0 {
			return last
		}
		conflicts--
		return badger.ErrConflict
	}

	err := retryConflicts(attempt, sleep)
	return pauses, err
}

func TestBadgersBackoffGrowsUpToItsLimit(t *testing.T) {
	pauses, err := pausesAfter(30, nil)
	require.NoError(t, err)
	require.Len(t, pauses, 30, "each conflict must be followed by one pause")
	require.Less(t, pauses[0], firstBackoff, "the first pause must be short")

	longest := slices.Max(pauses)
	require.Greater(t, longest, firstBackoff, "the pauses must grow")
	require.Less(t, longest, maxBackoff, "the pauses must stop growing")
}

func TestOnlyAConflictIsRetried(t *testing.T) {
	pauses, err := pausesAfter(0, io.ErrShortWrite)
	require.ErrorIs(t, err, io.ErrShortWrite)
	require.Empty(t, pauses)
}
