package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/testkit/waittest"
)

// Scans report the time that they lose on dead entries. These tests check that the
// right flush or compaction then becomes due, and no other.

// ruinous is a cost that is worth any job in these tests.
const ruinous = 1 << 30

// flushesDue does the work that is due, and returns how many flushes that took.
func (db *testDB) flushesDue() int64 {
	db.t.Helper()
	before := db.Stats().Flushes
	db.runDueWork()
	return db.Stats().Flushes - before
}

func TestAMemtableIsFlushedOnceScansHaveLostAsMuchAsThatCosts(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	it := db.NewIterator(nil, nil)
	flushCost := 1<<20 + db.Stats().MemtableBytes

	it.ChargeScan(engine.Probe{}, flushCost-1)
	require.Zero(t, db.flushesDue(), "scans have lost one byte less than the flush costs")
	it.ChargeScan(engine.Probe{}, 1)
	require.EqualValues(t, 1, db.flushesDue(), "the two losses add up to what the flush costs")

	db.put("b", "1")
	require.Zero(t, db.flushesDue(), "the new memtable must start with no cost")
	it.ChargeScan(engine.Probe{}, ruinous)
	require.Zero(t, db.flushesDue(), "the iterator reads the old memtable, so a flush of the new one would not help it")
	require.NoError(t, it.Close())
}

func TestWhatScansLoseOnTheImmutableMemtableIsNotCounted(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "1")
	it := db.NewIterator(nil, nil)

	it.ChargeScan(engine.Probe{Immutable: true}, ruinous)

	require.EqualValues(t, 1, db.flushesDue(), "only the immutable memtable must be flushed")
	require.NoError(t, it.Close())
}

func TestATablesScanCostAddsUpUntilTheTableIsCompacted(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.compact()
	db.compactLevel(1)
	db.put("z", "1")
	db.flush()
	placeOf := func(key string) engine.Probe {
		probes, err := db.Explain([]byte(key))
		require.NoError(t, err)
		return probes[len(probes)-1]
	}
	deep := placeOf("a")
	inL0 := placeOf("z")
	it := db.NewIterator(nil, nil)

	it.ChargeScan(deep, 5)
	it.ChargeScan(deep, 7)
	it.ChargeScan(inL0, 100)
	require.Equal(t, map[uint64]int64{deep.Table.Number: 12, inL0.Table.Number: 100}, db.TableScanCosts(), "the costs by table number")

	db.compactLevel(0)
	want := map[uint64]int64{deep.Table.Number: 12}
	require.Equal(t, want, db.TableScanCosts(), "a compaction must forget the costs of its inputs, and no others")

	it.ChargeScan(inL0, ruinous)
	require.Equal(t, want, db.TableScanCosts(), "a loss in a Version that has been replaced must not be counted")
	require.Zero(t, db.flushesDue(), "a loss in a table must not be counted against the memtable")
	require.NoError(t, it.Close())
}

func TestAScansLossWakesTheBackgroundWorkers(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{})
		db.put("a", "1")
		it := db.NewIterator(nil, nil)
		synctest.Wait()

		it.ChargeScan(engine.Probe{}, ruinous)
		synctest.Wait()

		require.EqualValues(t, 1, db.Stats().Flushes, "the flush must happen without any further write")
		require.NoError(t, it.Close())
	})
}

// A pop finds the first key and deletes it. Each pop leaves a value and a
// tombstone in the way of the next one.
func TestAPopFromAQueueCostsNoMoreForWhatWasPoppedBefore(t *testing.T) {
	const queueLength = 10
	const pops = 5000
	db := newTestDB(t, manualWork)
	for i := range queueLength {
		db.put(numberedKey(i), valueOfSize(100))
	}

	var allDeadEntries int64
	for pop := range pops {
		db.put(numberedKey(queueLength+pop), valueOfSize(100))

		head, deadEntries := db.firstKey()
		require.Equal(t, numberedKey(pop), head, "the first key must be the oldest in the queue")
		require.Less(t, deadEntries, int64(600), "pop %d must pass few dead entries", pop)
		allDeadEntries += deadEntries

		db.delete(head)
		db.runDueWork()
	}

	require.Less(t, allDeadEntries/pops, int64(250), "the average pop must pass few dead entries")
	require.Less(t, db.Stats().Flushes, int64(pops/100), "a flush must wait until scans have lost as much as it costs")
}

// The garbage is too small a share of the disk to matter, and yet every scan
// from the start runs into it.
func TestScansGetTheTombstonesThatSlowThemRemoved(t *testing.T) {
	const deleted = 2000
	db := newTestDB(t, manualWork)

	// The values go down to L2.
	for i := range 20_000 {
		db.put(numberedKey(i), valueOfSize(100))
	}
	db.flush()
	db.compactLevel(0)
	db.compactLevel(1)

	// The tombstones of the first tenth go down to L1.
	for i := range deleted {
		db.delete(numberedKey(i))
	}
	db.flush()
	db.compactLevel(0)
	db.runDueWork()
	_, deadEntries := db.firstKey()
	require.EqualValues(t, 2*deleted, deadEntries, "the first scan must pass each tombstone and the value that it hides")

	for range 50 {
		db.firstKey()
		db.runDueWork()
	}

	first, deadEntries := db.firstKey()
	require.Equal(t, numberedKey(deleted), first, "the deleted keys must stay deleted")
	require.Zero(t, deadEntries, "repeated scans must get the dead entries compacted away")
}

// inTable is a place in the table with a given number.
func inTable(number uint64) engine.Probe {
	return engine.Probe{Table: &table.Meta{Number: number}}
}

func TestACostInATableNeedsOnlyTheVersionToBeCurrent(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(1, valueEntry("a", 1, ""))
	db.put("b", "")
	it := db.NewIterator(nil, nil)
	it.ChargeScan(inTable(number), 5)

	db.rotate()
	it.ChargeScan(inTable(number), 7)
	want := map[uint64]int64{number: 12}
	require.Equal(t, want, db.TableScanCosts(), "a rotation must neither reset a table's cost, nor stop it from growing")

	db.addTable(1, valueEntry("z", 2, ""))
	it.ChargeScan(inTable(number), 100)
	require.Equal(t, want, db.TableScanCosts(), "a loss in an old Version must not count, even if the table is still there")
	require.NoError(t, it.Close())
}

func TestACostInTheMemtableNeedsOnlyTheMemtableToBeCurrent(t *testing.T) {
	db := newHandBuiltDB(t)
	it := db.NewIterator(nil, nil)
	it.ChargeScan(engine.Probe{}, 5)
	it.ChargeScan(inTable(1), 100)

	db.addTable(0, valueEntry("a", 1, ""))
	db.ForgetCostsOf(version.Version{})
	it.ChargeScan(engine.Probe{}, 7)

	require.EqualValues(t, 12, db.MemtableScanCost(), "a compaction must neither reset the memtable's cost, nor stop it from growing")
	require.NoError(t, it.Close())
}

func TestAJobForgetsTheScanCostOfEachOfItsInputsOnAnyLevel(t *testing.T) {
	db := newTestDB(t, manualWork)
	it := db.NewIterator(nil, nil)
	for level := range len(version.Version{}.Levels) - 1 {
		for number := range uint64(5) {
			it.ChargeScan(inTable(number+1), 1)
		}
		var inputs version.Version
		inputs.Levels[level] = version.Level{{Number: 1}, {Number: 2}}
		inputs.Levels[level+1] = version.Level{{Number: 3}, {Number: 4}}

		db.ForgetCostsOf(inputs)

		want := map[uint64]int64{5: int64(level + 1)}
		require.Equal(t, want, db.TableScanCosts(), "the costs after a job with tables 1 to 4, from L%d and L%d", level, level+1)
	}
	require.NoError(t, it.Close())
}

func TestSlowScansRotateNoMemtableWhileThereIsNoRoomForIt(t *testing.T) {
	obstacles := map[string]func(*handBuiltDB){
		"an immutable memtable waits for its flush": func(db *handBuiltDB) {
			db.rotate()
			db.put("a", "")
		},
		"L0 is full": func(db *handBuiltDB) {
			for range compaction.L0Stop {
				db.addTable(0, valueEntry("a", 1, ""))
			}
		},
	}
	for name, arrange := range obstacles {
		db := newHandBuiltDB(t)
		db.put("b", "")
		arrange(db)
		it := db.NewIterator(nil, nil)

		it.ChargeScan(engine.Probe{}, ruinous)

		require.False(t, db.IsEarlyRotationDue(), "no rotation may be due while %s", name)
		require.NoError(t, it.Close())
	}
}
