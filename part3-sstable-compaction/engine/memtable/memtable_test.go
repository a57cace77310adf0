package memtable_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestAReadSeesTheNewestVersionUpToItsSequenceNumber(t *testing.T) {
	key := []byte("k")
	m := memtable.New()
	m.Add(keys.New(key, 2, record.Put), []byte("old"))
	m.Add(keys.New(key, 4, record.Delete), nil)
	m.Add(keys.New(key, 6, record.Put), []byte("new"))
	m.Add(keys.New([]byte("l"), 1, record.Put), []byte("neighbour"))

	for _, readSeq := range []keys.Seq{0, 1} {
		_, found := m.Get(key, readSeq)
		require.False(t, found, "a read at %d comes before the first write, and must not find the next key instead", readSeq)
	}

	reads := []struct {
		readSeq   keys.Seq
		wantSeq   keys.Seq
		wantValue string
	}{
		{readSeq: 2, wantSeq: 2, wantValue: "old"},
		{readSeq: 3, wantSeq: 2, wantValue: "old"},
		{readSeq: 4, wantSeq: 4}, // A tombstone is found like any other version.
		{readSeq: 5, wantSeq: 4},
		{readSeq: 6, wantSeq: 6, wantValue: "new"},
		{readSeq: 7, wantSeq: 6, wantValue: "new"},
	}
	for _, read := range reads {
		entry, found := m.Get(key, read.readSeq)
		require.True(t, found, "a read at %d must find a version", read.readSeq)
		require.Equal(t, read.wantSeq, entry.Key.Seq(), "the version that a read at %d sees", read.readSeq)
		require.Equal(t, read.wantValue, string(entry.Value), "the value that a read at %d sees", read.readSeq)
	}
}

func TestEveryLevelIsSortedAndAQuarterOfTheOneBelow(t *testing.T) {
	const count = 20_000
	m := memtable.New()
	random := rand.New(rand.NewPCG(1, 1))
	for i, number := range random.Perm(count) {
		key := fmt.Append(nil, number%5000) // Each key gets four versions.
		m.Add(keys.New(key, keys.Seq(i+1), record.Put), nil)
	}

	for level, wantCount := range []int{count, count / 4, count / 16} {
		linked := m.KeysOnLevel(level)
		require.True(t, slices.IsSortedFunc(linked, keys.Compare), "level %d must be sorted", level)
		require.InEpsilon(t, wantCount, len(linked), 0.1, "level %d must have about %d nodes", level, wantCount)
	}
}

func TestReadersNeverMissAnEntryWhileAWriterAdds(t *testing.T) {
	m := memtable.New()
	target := []byte("z")
	m.Add(keys.New(target, 1, record.Put), nil)

	var writerIsDone atomic.Bool
	var readers errgroup.Group
	for range 2 {
		readers.Go(func() error {
			for !writerIsDone.Load() {
				if _, found := m.Get(target, 1); !found {
					return errors.New("a reader has missed the entry")
				}
			}
			return nil
		})
	}

	// These keys rise, so each lands directly before the one that the readers look for.
	for i := range 20_000 {
		key := fmt.Appendf(nil, "%06d", i)
		m.Add(keys.New(key, keys.Seq(i+2), record.Put), nil)
	}
	writerIsDone.Store(true)
	require.NoError(t, readers.Wait(), "adding an entry must never hide another")
}
