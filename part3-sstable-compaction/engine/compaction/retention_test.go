package compaction_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func put(user string, seq keys.Seq) keys.Internal {
	return keys.New([]byte(user), seq, record.Put)
}

func tombstone(user string, seq keys.Seq) keys.Internal {
	return keys.New([]byte(user), seq, record.Delete)
}

func nothingLiesBelow([]byte) bool {
	return false
}

// keptBy shows a Retention some entries in order, and returns those that it keeps.
func keptBy(retention compaction.Retention, entries ...keys.Internal) []keys.Internal {
	var kept []keys.Internal
	for _, entry := range entries {
		if retention.Keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

func TestTheRetentionKeepsOnlyTheNewestVersionOfEachKey(t *testing.T) {
	retention := compaction.Retention{MayLieBelow: nothingLiesBelow}

	kept := keptBy(retention, put("a", 9), tombstone("a", 7), put("a", 3), put("c", 4))
	require.Equal(t, []keys.Internal{put("a", 9), put("c", 4)}, kept, "no read can see an older version")
}

func TestTheRetentionKeepsATombstoneOnlyIfItMayHideSomething(t *testing.T) {
	onlyZLiesBelow := func(key []byte) bool { return string(key) == "z" }
	retention := compaction.Retention{MayLieBelow: onlyZLiesBelow}

	kept := keptBy(retention, tombstone("b", 6), put("b", 2))
	require.Empty(t, kept, "with nothing below, the tombstone must go, and so must the version that it hides")

	kept = keptBy(retention, tombstone("z", 8), put("z", 1))
	require.Equal(t, []keys.Internal{tombstone("z", 8)}, kept, "without its tombstone, the key would come back from below")
}

func TestTheRetentionTellsAKeyFromOneThatStartsWithIt(t *testing.T) {
	retention := compaction.Retention{MayLieBelow: nothingLiesBelow}

	kept := keptBy(retention, put("a", 9), put("ab", 8), put("abc", 7), put("b", 6), put("b", 5), put("bbc", 4))
	want := []keys.Internal{put("a", 9), put("ab", 8), put("abc", 7), put("b", 6), put("bbc", 4)}
	require.Equal(t, want, kept, "only b has two versions, so only b@5 may go")
}

// A table's iterator puts each key in the same buffer, on top of the key before.
func TestTheRetentionCopiesTheKeyThatItRemembers(t *testing.T) {
	retention := compaction.Retention{MayLieBelow: nothingLiesBelow}
	buffer := make([]byte, len("apple"))
	keep := func(user string, seq keys.Seq) bool {
		copy(buffer, user)
		return retention.Keep(keys.New(buffer, seq, record.Put))
	}

	require.True(t, keep("apple", 9), "apple@9 is the first entry")
	require.True(t, keep("berry", 8), "berry@8 is a new key, though it comes in the buffer that held apple")
	require.False(t, keep("berry", 7), "berry@8 hides berry@7")
	require.True(t, keep("melon", 6), "melon@6 is a new key, though it comes in the buffer that held berry")
	require.Equal(t, "melon", string(buffer), "Keep must not change the caller's bytes")
}

func TestTheRetentionAsksWhatLiesBelowOnlyIfTheNewestVersionIsATombstone(t *testing.T) {
	var asked []string
	retention := compaction.Retention{MayLieBelow: func(key []byte) bool {
		asked = append(asked, string(key))
		return true
	}}

	kept := keptBy(retention, put("a", 9), tombstone("a", 8), put("a", 7), tombstone("b", 6), tombstone("b", 5), put("c", 4))
	require.Equal(t, []keys.Internal{put("a", 9), tombstone("b", 6), put("c", 4)}, kept,
		"a hidden version must go whatever lies below, even if it is a tombstone")
	require.Equal(t, []string{"b"}, asked, "MayLieBelow is slow, and only for b@6 does its answer matter")
}

func TestTheRetentionFollowsItsRulesForRandomEntriesInOneBuffer(t *testing.T) {
	long := strings.Repeat("k", 300)
	users := []string{"\x00", "\x00\x00", "A", "a", "a\x00", "ab", "b", long, long + "a", long + "b", "l", "\xfe", "\xff"}
	random := rand.New(rand.NewPCG(3, 10))
	buffer := make([]byte, 400)
	for range 100 {
		var asked []string
		liesBelow := false
		retention := compaction.Retention{MayLieBelow: func(key []byte) bool {
			asked = append(asked, string(key))
			return liesBelow
		}}
		history := ""
		for _, user := range users {
			for age := range random.IntN(4) {
				kind := []record.Kind{record.Put, record.Delete}[random.IntN(2)]
				key := keys.New(append(buffer[:0], user...), keys.Seq(9-age), kind)
				history += fmt.Sprintf(" %.8q@%d", user, key.Seq())
				var wantAsked []string
				if age == 0 && key.IsTombstone() {
					wantAsked = []string{user}
				}
				asked = nil
				liesBelow = random.IntN(2) == 0

				want := age == 0 && (liesBelow || !key.IsTombstone())
				require.Equal(t, want, retention.Keep(key), "Keep of the last of%s (a tombstone: %v; MayLieBelow: %v)", history, key.IsTombstone(), liesBelow)
				require.Equal(t, wantAsked, asked, "the calls of MayLieBelow for the last of%s", history)
				require.Equal(t, user, string(key.User), "Keep must not change the caller's bytes")
				clear(buffer)
			}
		}
	}
}
