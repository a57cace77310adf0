package lock_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestInOrderSortsAndKeepsTheStrongerClaim(t *testing.T) {
	claims := []lock.Claim{shared("c"), shared("a"), shared("b"), exclusive("c"), exclusive("a"), shared("a"), shared("b")}

	want := []lock.Claim{exclusive("a"), shared("b"), exclusive("c")}
	require.Equal(t, want, lock.InOrder(claims), "each key must come once, in order, in its strongest mode")
}

func TestInOrderTakesListsOfAnyLength(t *testing.T) {
	require.Empty(t, lock.InOrder(nil), "InOrder of no claims")
	require.Equal(t, []lock.Claim{shared("a")}, lock.InOrder([]lock.Claim{shared("a")}), "InOrder of one claim")

	var claims []lock.Claim
	var want []lock.Claim
	for i := range 50 {
		key := fmt.Sprintf("%02d", 49-i)
		claims = append(claims, shared(key), exclusive(key), shared(key))
		want = append(want, exclusive(fmt.Sprintf("%02d", i)))
	}
	require.Equal(t, want, lock.InOrder(claims), "InOrder of 50 keys, each claimed as shared, exclusive and shared")
}

func TestInOrderComparesKeysAsBytes(t *testing.T) {
	sortedKeys := []string{"\x00", "10", "9", "B", "a", "a\x00", "aa", "ab", "b", "\xfe", "\xff"}
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		var claims []lock.Claim
		for range 1 + random.IntN(20) {
			claims = append(claims, randomClaimOn(random, sortedKeys))
		}
		var want []lock.Claim
		for _, key := range sortedKeys {
			if slices.Contains(claims, exclusive(key)) {
				want = append(want, exclusive(key))
			} else if slices.Contains(claims, shared(key)) {
				want = append(want, shared(key))
			}
		}

		require.Equal(t, want, lock.InOrder(slices.Clone(claims)), "InOrder of %#v", claims)
	}
}
