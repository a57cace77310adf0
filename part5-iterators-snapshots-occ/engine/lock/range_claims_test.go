package lock_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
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

func TestInOrderAndMarkRangesForUpdateFollowTheirRulesOnRandomClaims(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	letters := strings.Split("abcdefghijklmnop", "")
	bounds := slices.Concat([]string{""}, letters, []string{""})
	for round := range 300 {
		var claims []lock.Claim
		var union ranges.Set
		modes := map[string]lock.Mode{}
		for range 1 + round/10 {
			claim := shared(letters[random.IntN(len(letters))])
			claim.Mode = lock.Mode(random.IntN(2))
			if random.IntN(3) == 0 {
				first := random.IntN(len(bounds) - 1)
				end := min(first+1+random.IntN(5), len(bounds)-1)
				claim = lock.Claim{Range: &ranges.Range{Lower: bounds[first], Upper: bounds[end]}, Mode: claim.Mode}
				union.Add(*claim.Range)
			} else {
				modes[claim.Key] = max(modes[claim.Key], claim.Mode)
			}
			claims = append(claims, claim)
		}

		var want, wantMarked []lock.Claim
		for _, key := range bounds[:len(bounds)-1] {
			for _, r := range union.All() {
				if r.Lower != key {
					continue
				}
				want = append(want, lock.Claim{Range: &r})
				marked := lock.Claim{Range: &r}
				for inside, mode := range modes {
					if r.Contains(inside) {
						marked.Mode = max(marked.Mode, mode)
					}
				}
				wantMarked = append(wantMarked, marked)
			}
			if mode, ok := modes[key]; ok {
				want = append(want, lock.Claim{Key: key, Mode: mode})
				wantMarked = append(wantMarked, lock.Claim{Key: key, Mode: mode})
			}
		}

		given := withModes(claims)
		got := lock.InOrder(slices.Clone(claims))
		require.Equal(t, withModes(want), withModes(got), "InOrder(%v)", given)
		lock.MarkRangesForUpdate(got)
		require.Equal(t, withModes(wantMarked), withModes(got), "MarkRangesForUpdate after InOrder(%v)", given)
		require.Equal(t, given, withModes(claims), "other claims may point to the same ranges, so those must not change")
	}
}

func withModes(claims []lock.Claim) []string {
	var texts []string
	for _, claim := range claims {
		texts = append(texts, fmt.Sprint(claim, " ", claim.Mode, ";"))
	}
	return texts
}

func TestAWriteAfterAReadInsideARangeStillMakesItExclusive(t *testing.T) {
	claims := []lock.Claim{sharedRange("a", "z"), shared("b"), exclusive("c"), shared("d")}

	lock.MarkRangesForUpdate(claims)

	require.Equal(t, []lock.Claim{exclusiveRange("a", "z"), shared("b"), exclusive("c"), shared("d")}, claims)
}
