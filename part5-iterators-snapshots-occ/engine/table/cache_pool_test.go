package table

import (
	"io"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lru"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
	"example.com/terrace/shared/vfs"
)

// poolOfTwoFiles returns a pool with room for one open file, on a disk that has the
// tables 0 and 1. Each is just the bytes "abcdef".
func poolOfTwoFiles(t *testing.T) (*filePool, *simdisk.Disk, []*Meta) {
	t.Helper()
	disk := simdisk.New()
	var metas []*Meta
	for number := range uint64(2) {
		file, err := disk.Create(filename.Table(number))
		require.NoError(t, err)
		_, err = file.Write([]byte("abcdef"))
		require.NoError(t, err)
		require.NoError(t, file.Close())
		metas = append(metas, &Meta{Number: number, Size: 6})
	}
	return newFilePool(disk, ".", 1), disk, metas
}

func readOneByte(pool *filePool, meta *Meta) error {
	_, err := pooledFile{pool: pool, meta: meta}.ReadAt(make([]byte, 1), 0)
	return err
}

// modeOf says in which mode a pool's mutex is held.
func modeOf(pool *filePool) string {
	if pool.mu.TryLock() {
		pool.mu.Unlock()
		return "free"
	}
	if pool.mu.TryRLock() {
		pool.mu.RUnlock()
		return "shared"
	}
	return "exclusive"
}

func TestAPooledFileGivesWhatTheRealFileGives(t *testing.T) {
	pool, disk, metas := poolOfTwoFiles(t)
	_, err := pool.readIfOpen(metas[0], make([]byte, 1), 0)
	require.ErrorIs(t, err, errNotOpen, "readIfOpen of a file that has never been opened")

	for _, state := range []string{"not yet open", "open"} {
		buffer := make([]byte, 4)
		count, err := pooledFile{pool: pool, meta: metas[0]}.ReadAt(buffer, 4)
		require.Equal(t, "ef", string(buffer[:count]), "a read of 4 bytes at offset 4 of abcdef, which is %s", state)
		require.ErrorIs(t, err, io.EOF, "a read of 4 bytes at offset 4 of abcdef, which is %s", state)
	}

	// Two goroutines may both find that a file is not open.
	_, err = pool.openAndRead(metas[0], make([]byte, 1), 0)
	require.NoError(t, err, "openAndRead of a file that has been opened meanwhile")
	require.Equal(t, 1, disk.OpenFiles(), "the files that are open after openAndRead of a file that was open already")
}

func TestThePoolsMutexIsHeldAtEveryOperationAndFreeAfterAnyFailure(t *testing.T) {
	for failing := range 13 {
		pool, disk, metas := poolOfTwoFiles(t)
		steps := []struct {
			name string
			call func()
			mode string
		}{
			{"the first read of table 0", func() { _ = readOneByte(pool, metas[0]) }, "exclusive"},
			{"readIfOpen", func() { _, _ = pool.readIfOpen(metas[0], make([]byte, 1), 0) }, "shared"},
			{"the first read of table 1", func() { _ = readOneByte(pool, metas[1]) }, "exclusive"},
			{"closeOne", func() { pool.closeOne(1) }, "exclusive"},
			{"another read of table 1", func() { _ = readOneByte(pool, metas[1]) }, "exclusive"},
			{"closeAll", pool.closeAll, "exclusive"},
			{"a read after closeAll", func() { _ = readOneByte(pool, metas[0]) }, "exclusive"},
			{"a second closeAll", pool.closeAll, "exclusive"},
		}
		operations := 0
		for _, step := range steps {
			disk.SetHook(func(op simdisk.Op) error {
				require.Equal(t, step.mode, modeOf(pool), "the pool's mutex at %v, in %s", op, step.name)
				operations++
				if operations == failing {
					return simdisk.ErrIO
				}
				return nil
			})
			step.call()
			require.Equal(t, "free", modeOf(pool), "the pool's mutex after %s, if operation %d fails (0 is none)", step.name, failing)
		}
		require.Zero(t, disk.OpenFiles(), "the files that are open after closeAll, if operation %d fails (0 is none)", failing)
	}
}

func TestThePoolLooksAtItsStateOnlyWhileItHoldsItsMutex(t *testing.T) {
	pool, disk, metas := poolOfTwoFiles(t)
	nothing := func() {}
	openTable0 := func() {
		file, err := disk.Open(filename.Table(0))
		require.NoError(t, err)
		pool.openFiles.Add(0, file, 1)
	}

	require.NoError(t, readOneByte(pool, metas[0]))
	var err error
	pool.mu.Lock()
	_, done := waittest.StartUntilItWaits(func() { err = readOneByte(pool, metas[0]) })
	pool.openFiles.Remove(0)
	pool.mu.Unlock()
	<-done
	require.NoError(t, err, "the file was closed while a read waited for the mutex, so the read must open it again")

	pool.closeOne(0)
	waittest.CutIn(&pool.mu, func() { pool.closeOne(0) }, openTable0, nothing)
	require.Zero(t, disk.OpenFiles(), "the file was opened while closeOne waited for the mutex, so closeOne must close it")

	var wasClosedEarly, isClosedAtUnlock bool
	before := func() {
		wasClosedEarly = pool.closed
		openTable0()
	}
	waittest.CutIn(&pool.mu, pool.closeAll, before, func() { isClosedAtUnlock = pool.closed && disk.OpenFiles() == 0 })
	require.False(t, wasClosedEarly, "closeAll may set the field closed only when it has the mutex")
	require.True(t, isClosedAtUnlock, "closeAll must close the files and set the field closed before it releases the mutex")

	pool, disk, metas = poolOfTwoFiles(t)
	openAndRead := func() { _, err = pool.openAndRead(metas[0], make([]byte, 1), 0) }
	var openAtUnlock int
	waittest.CutIn(&pool.mu, openAndRead, nothing, func() { openAtUnlock = disk.OpenFiles() })
	require.Equal(t, 1, openAtUnlock, "the files that are open when openAndRead first releases the mutex")

	pool.closeOne(0)
	waittest.CutIn(&pool.mu, openAndRead, func() { pool.closed = true }, nothing)
	require.ErrorIs(t, err, fs.ErrClosed, "the pool was closed while openAndRead waited for the mutex")
	require.Zero(t, disk.OpenFiles(), "a pool that is closed must open no file")
}

func TestAFileIsCheckedEachTimeThatItIsOpened(t *testing.T) {
	pool, disk, metas := poolOfTwoFiles(t)
	require.NoError(t, readOneByte(pool, metas[0]))
	require.NoError(t, readOneByte(pool, metas[1]))

	require.NoError(t, disk.Edit(filename.Table(0), func(data []byte) []byte { return data[:5] }))
	for range 2 {
		require.ErrorIs(t, readOneByte(pool, metas[0]), corrupt.Err, "table 0 has lost a byte since its file was pushed out")
	}
	require.NoError(t, disk.Remove(filename.Table(0)), "a file of the wrong size must not stay open")
	require.ErrorIs(t, readOneByte(pool, metas[0]), corrupt.Err, "table 0 has been deleted since its file was pushed out")

	pool.closeOne(1)
	disk.FailNext(simdisk.Open, "", fs.ErrPermission)
	err := readOneByte(pool, metas[1])
	require.ErrorIs(t, err, fs.ErrPermission, "the disk has refused to open the file")
	require.NotErrorIs(t, err, corrupt.Err, "only a file that does not exist is damage")
}

func TestAReaderHasItsBlockCacheBeforeOthersCanSeeIt(t *testing.T) {
	r, disk := openTwoBlocks(t)
	data, err := vfs.ReadFile(disk, r.path)
	require.NoError(t, err)

	// A cache with no room drops each reader at the moment when it is added.
	cache := NewCache(disk, ".", 1, 0)
	var atAdd blockCache
	cache.readers = lru.New[uint64](0, func(added *Reader) { atAdd = added.cache })
	_, err = cache.Reader(&Meta{Number: 1, Size: int64(len(data))})
	require.NoError(t, err, "Cache.Reader")
	require.NotNil(t, atAdd, "Cache.Reader must add the reader to readers")
	require.NotEqual(t, noCache{}, atAdd, "the reader's field cache must be set before it is added to readers")
}
