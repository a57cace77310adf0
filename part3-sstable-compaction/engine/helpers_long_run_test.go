package engine_test

import (
	"flag"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/testkit/waittest"
)

// A long run asks for more than right answers. It counts what the engine keeps
// on the disk and what it writes over many operations, and puts a bound on both.

var fullSize = flag.Bool("full-size", false, "make the long runs with the default options, and 16 times the data")

// scaled takes an amount that suits the default options. It returns a sixteenth
// of it, unless the flag -full-size is set.
func scaled(amount int) int {
	if *fullSize {
		return amount
	}
	return amount / 16
}

// A longRunDB keeps its own account of the live data, to compare with what the disk holds.
type longRunDB struct {
	*testDB
	liveSizes map[int]int // The map gives the size of each live value by its key's number.
	filler    []byte      // Every value is a prefix of these bytes.
}

func newLongRunDB(t *testing.T, opts engine.Options) *longRunDB {
	opts.MemtableSize = int64(scaled(4 << 20))
	opts.TableSize = opts.MemtableSize
	return &longRunDB{
		testDB:    newTestDB(t, opts),
		liveSizes: map[int]int{},
		filler:    []byte(valueOfSize(1 << 20)),
	}
}

// steppedRun runs a test under ManualWork. All the work that is due is done after each
// numbered write, so every run makes the same tables, however busy the machine is.
func steppedRun(t *testing.T, test func(t *testing.T, db *longRunDB)) {
	test(t, newLongRunDB(t, manualWork))
}

// longRun runs a test with the background workers on, in a synctest bubble. It is for
// tests of what wakes them. How much they write depends on how well they keep up.
func longRun(t *testing.T, test func(t *testing.T, db *longRunDB)) {
	waittest.Bubble(t, func(t *testing.T) {
		test(t, newLongRunDB(t, engine.Options{}))
	})
}

// finishWork returns once there is no background work left to do.
func (db *longRunDB) finishWork() {
	if db.opts.ManualWork {
		db.runDueWork()
	} else {
		synctest.Wait()
	}
}

// keepUp does the work that a write has made due, unless there are workers for that.
func (db *longRunDB) keepUp() {
	if db.opts.ManualWork {
		db.runDueWork()
	}
}

// longRunKey is numberedKey with room for larger numbers.
func longRunKey(number int) string {
	return fmt.Sprintf("key%09d", number)
}

// putNumbered gives the key with this number a value of the given size.
func (db *longRunDB) putNumbered(number, size int) {
	key := longRunKey(number)
	require.NoError(db.t, db.Put([]byte(key), db.filler[:size]), "Put(%q)", key)
	db.liveSizes[number] = size
	db.keepUp()
}

// deleteNumbered deletes the key with this number.
func (db *longRunDB) deleteNumbered(number int) {
	key := longRunKey(number)
	require.NoError(db.t, db.Delete([]byte(key)), "Delete(%q)", key)
	delete(db.liveSizes, number)
	db.keepUp()
}

// liveBytes returns the size of all keys that have a value, with their values.
func (db *longRunDB) liveBytes() int64 {
	keySize := len(longRunKey(0))
	var total int64
	for _, valueSize := range db.liveSizes {
		total += int64(keySize + valueSize)
	}
	return total
}

// requireBoundedDisk waits for the background work to end. The disk may then
// hold twice the live data, plus an allowance in bytes for the WAL and for
// garbage that is not yet worth a compaction.
func (db *longRunDB) requireBoundedDisk(allowance int64) {
	db.t.Helper()
	db.finishWork()

	live := db.liveBytes()
	used := db.bytesOnDisk()
	require.LessOrEqual(db.t, used, 2*live+allowance,
		"the disk may hold twice the %d live bytes, plus %d", live, allowance)

	fullTables := int(used / db.opts.TableSize)
	tableFiles := len(db.files(".sst"))
	require.LessOrEqual(db.t, tableFiles, 16+8*fullTables,
		"the number of tables must follow the data, which would fill %d", fullTables)
}

// requireAllLiveValues checks that every live key has a value of the right size.
func (db *longRunDB) requireAllLiveValues() {
	db.t.Helper()
	for number, size := range db.liveSizes {
		key := longRunKey(number)
		value := get(db.t, db, key)
		require.Equal(db.t, size, len(value), "the value of %q must have the size that was last put", key)
	}
}
