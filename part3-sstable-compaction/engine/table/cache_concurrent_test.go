package table_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// findFirstKey looks up the key that evenEntries starts with.
func findFirstKey(reader *table.Reader) error {
	lookup, err := reader.Get(numberedKey(0), writeSeq)
	if err == nil && !lookup.Found {
		return fmt.Errorf("%s was not found", numberedKey(0))
	}
	return err
}

func TestNoFileIsClosedInTheMiddleOfARead(t *testing.T) {
	closers := []struct {
		name string
		call func(cache *table.Cache, other *table.Reader)
	}{
		{"a read of another table", func(_ *table.Cache, other *table.Reader) { _ = findFirstKey(other) }},
		{"Forget", func(cache *table.Cache, _ *table.Reader) { cache.Forget(1) }},
		{"Close", func(cache *table.Cache, _ *table.Reader) { cache.Close() }},
	}
	for _, closer := range closers {
		for _, isOpenAlready := range []bool{true, false} {
			disk, metas := diskWithSmallTables(t, 2)
			cache := table.NewCache(disk, ".", 1, 0) // The two tables take turns at one open file.
			reader := cachedReader(t, cache, metas[1])
			other := cachedReader(t, cache, metas[0])
			if isOpenAlready {
				require.NoError(t, findFirstKey(reader))
			}

			// Just as the disk is about to read table 1, another goroutine tries to close it.
			var closerDone <-chan struct{}
			disk.OnNext(simdisk.Read, "000001.sst", func() error {
				_, closerDone = waittest.StartUntilItWaits(func() { closer.call(cache, other) })
				return nil
			})
			err := findFirstKey(reader)
			require.NoError(t, err, "%s must not close a file that is being read (it was open already: %v)", closer.name, isOpenAlready)
			require.NotNil(t, closerDone, "with no room for blocks, a Get has to read the file")
			<-closerDone
		}
	}
}

func TestReadsOfOpenFilesDoNotWaitForEachOther(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 1)
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 0), metas[0])

	var secondWaits bool
	var secondDone <-chan struct{}
	var secondErr error
	disk.OnNext(simdisk.Read, "", func() error {
		secondWaits, secondDone = waittest.StartUntilItWaits(func() { secondErr = findFirstKey(reader) })
		return nil
	})
	require.NoError(t, findFirstKey(reader), "the first Get")
	require.NotNil(t, secondDone, "with no room for blocks, a Get has to read the file")
	<-secondDone
	require.NoError(t, secondErr, "the second Get")
	require.False(t, secondWaits, "a second Get must go ahead while the first is waiting for the disk")
}

func TestManyGoroutinesShareFewFilesAndLeakNone(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 5)
	cache := table.NewCache(disk, ".", 2, 0)

	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			for i := range 100 {
				reader, err := cache.Reader(metas[i%len(metas)])
				if err != nil {
					return err
				}
				if err := findFirstKey(reader); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(t, group.Wait(), "four goroutines that read five tables through two open files")
	cache.Close()
	require.Zero(t, disk.OpenFiles(), "the files that are open after Close")
}
