package lock_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

func TestInOrderSortsAndKeepsTheStrongerClaim(t *testing.T) {
	claims := []lock.Claim{shared("c"), shared("a"), shared("b"), exclusive("c"), exclusive("a"), shared("a"), shared("b")}

	want := []lock.Claim{exclusive("a"), shared("b"), exclusive("c")}
	require.Equal(t, want, lock.InOrder(claims), "each key must come once, in order, in its strongest mode")
}
