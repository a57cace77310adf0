package lock_test

import (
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
