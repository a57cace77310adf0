package compaction_test

import (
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
