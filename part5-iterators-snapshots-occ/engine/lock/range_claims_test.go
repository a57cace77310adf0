package lock_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

func TestARetryTakesForUpdateOnlyTheRangesThatItWroteIn(t *testing.T) {
	touched := []lock.Claim{shared("b"), exclusive("x"), sharedRange("w", "y"), sharedRange("a", "c"), sharedRange("x", "z")}

	claims := lock.InOrder(touched)
	want := []lock.Claim{sharedRange("a", "c"), shared("b"), sharedRange("w", "z"), exclusive("x")}
	require.Equal(t, want, claims, "ranges that overlap must become one, and each must come before the keys in it")

	lock.MarkRangesForUpdate(claims)
	want = []lock.Claim{sharedRange("a", "c"), shared("b"), exclusiveRange("w", "z"), exclusive("x")}
	require.Equal(t, want, claims, "only the range with an exclusive key in it must become exclusive")
}

func TestARangeComesBeforeAKeyAtItsStartAndComesOutShared(t *testing.T) {
	want := []lock.Claim{shared("a"), sharedRange("b", "d"), exclusive("b"), sharedRange("m", "n"), sharedRange("x", "")}
	for _, touched := range [][]lock.Claim{
		{exclusiveRange("b", "d"), shared("b"), exclusive("b"), sharedRange("x", ""), sharedRange("m", "n"), shared("a")},
		{shared("a"), sharedRange("m", "n"), sharedRange("x", ""), exclusive("b"), shared("b"), exclusiveRange("b", "d")},
	} {
		require.Equal(t, want, lock.InOrder(slices.Clone(touched)), "InOrder(%v)", touched)
	}
}

func TestAWriteOutsideARangeDoesNotMakeItExclusive(t *testing.T) {
	want := []lock.Claim{exclusive("a"), sharedRange("b", "d"), exclusive("d")}
	claims := slices.Clone(want)

	lock.MarkRangesForUpdate(claims)

	require.Equal(t, want, claims)
}

func TestManyRangesEachComeBeforeTheKeyAtTheirStart(t *testing.T) {
	var want []lock.Claim
	for i := range 50 {
		key := fmt.Sprintf("%02d", i)
		want = append(want, sharedRange(key, key+"z"), exclusive(key))
	}
	touched := slices.Clone(want)
	slices.Reverse(touched)

	require.Equal(t, want, lock.InOrder(touched))
}
