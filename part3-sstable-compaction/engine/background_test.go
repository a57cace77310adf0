package engine_test

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/shared/simdisk"
)

// writeUntilStalled starts a writer and returns once it can go no further.
// The channel gets its error, or nil after all its writes.
func (r *rig) writeUntilStalled() <-chan error {
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 1000 && err == nil; i++ {
			err = r.Put(key(i%50), []byte("value"))
		}
		done <- err
	}()
	synctest.Wait()
	require.Empty(r.t, done, "the writer should be stalled")
	return done
}

func TestWritesStallBehindASlowFlushAndReadsDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, tiny)
		_, resume := r.disk.StallNext(simdisk.Sync, ".sst")
		done := r.writeUntilStalled()
		require.EqualValues(t, 1, r.Stats().Stalls)
		require.Less(t, r.Stats().MemtableBytes, 3*tiny.MemtableSize)
		require.Equal(t, "value", r.read(string(key(0))))
		resume()
		r.must(<-done)
	})
}

func TestWritesStallWhenL0IsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		for range compaction.L0Stop {
			r.flush("a=1")
		}
		r.must(r.Close())
		_, resume := r.disk.StallNext(simdisk.Read, ".sst") // holds up the compaction
		r.opts = tiny
		r.open()

		done := r.writeUntilStalled()
		require.Zero(t, r.Stats().LogBytes, "not one write may get past a full L0")
		resume()
		r.must(<-done)
	})
}

func TestAFailedFlushFailsTheWriterThatWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, tiny)
		verdict := make(chan error)
		r.disk.OnNext(simdisk.Sync, ".sst", func() error { return <-verdict })
		done := r.writeUntilStalled()
		verdict <- simdisk.ErrIO
		require.ErrorIs(t, <-done, simdisk.ErrIO)
		require.ErrorIs(t, r.Flush(), simdisk.ErrIO)
		require.Equal(t, "value", r.read(string(key(0))))
		r.crash(simdisk.Loss{})
		require.Equal(t, "value", r.read(string(key(0))))
	})
}

func TestCloseFreesAStalledWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, tiny)
		_, resume := r.disk.StallNext(simdisk.Sync, ".sst")
		done := r.writeUntilStalled()
		var closing sync.WaitGroup
		closing.Go(func() { require.NoError(t, r.Close()) })
		require.ErrorIs(t, <-done, engine.ErrClosed)
		resume()
		closing.Wait()
		require.ErrorIs(t, r.Flush(), engine.ErrClosed)
		require.ErrorIs(t, r.Compact(), engine.ErrClosed)
		require.Len(t, r.files(".sst"), r.tables(), "Close must tidy up after a flush that it cut short")
		r.open()
		require.Equal(t, "value", r.read(string(key(0))))
	})
}
