package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShuffledVisitsEveryNumberOnce(t *testing.T) {
	for _, count := range []int{1, 1000, 1024} {
		seen := map[int]bool{}
		for place := range count {
			n := shuffled(place, count)
			require.Less(t, n, count)
			seen[n] = true
		}
		require.Len(t, seen, count)
	}
}
