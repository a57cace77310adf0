package compaction

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func TestTheRetentionKeepsTheNewestVersionOfEachStripe(t *testing.T) {
	sieve := Retention{MayLieBelow: onlyZLiesBelow, Snapshots: []keys.Seq{4, 8}}
	require.Equal(t, "a9 a8 a4", sift(sieve, "a9 a8 a5 a4 a1"))
	require.Equal(t, "B5 b2", sift(sieve, "B5 b2"), "the snapshot at 4 reads b2")
	require.Equal(t, "C5", sift(sieve, "C5"), "a transaction at 4 has to see that c changed")
	require.Equal(t, "d6", sift(sieve, "d6 D4 d2"), "nobody can tell this tombstone from nothing")
}
