package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

func TestAFlushKeepsOnlyTheNewestVersionOfEachKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.delete("a") // The very first entry of the memtable is one to drop.
	for _, value := range []string{"1", "2", "3"} {
		db.put("b", value)
		db.put("c", value)
	}
	db.put("d", "1")
	db.delete("d")
	db.flush()

	require.Equal(t, []string{"b=3", "c=3"}, db.entriesInTables())
}

func TestAFlushThatKeepsNothingWritesNoTable(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.delete("a")
	created := db.countOnDisk(simdisk.Create)
	db.flush()

	require.Zero(t, created.Load(), "no table file may be created for no entries")
	require.Len(t, db.files(".wal"), 1, "the flushed WAL must go all the same")
	db.crashAndRecover(simdisk.Loss{})
	requireAbsent(t, db, "a")
}

func TestAFlushKeepsATombstoneWhicheverLevelHasItsKey(t *testing.T) {
	for level := range version.NumLevels {
		db := newTestDB(t, manualWork)
		db.put("m", "old")
		db.flushDownTo(level)
		require.Len(t, db.tablesOfLevel(level), 1, "the test needs the value to be in L%d", level)

		db.delete("a")
		db.delete("m")
		db.delete("z")
		db.flush()
		require.Equal(t, []string{"m deleted", "m=old"}, db.entriesInTables(),
			"of the tombstones for a, m and z, only that for m hides something in L%d", level)
	}
}

func TestAFlushKeepsATombstoneWhicheverTableOfL0HasItsKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	names := []string{"m", "a", "z", "c", "x"}
	for _, key := range names {
		db.put(key, "old")
		db.flush()
	}
	for _, key := range names {
		db.delete(key)
	}
	db.flush()

	for _, key := range names {
		requireAbsent(t, db, key, "the tables of L0 are not in key order, so each one has to be considered")
	}
}

// With so small a memtable, recovery makes a table of each write.
func TestRecoveryKeepsATombstoneThatHidesWhatItHasJustRecovered(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 1})
	db.put("a", "old")
	db.delete("a")
	db.crashAndRecover(simdisk.Loss{})

	requireAbsent(t, db, "a", "the table that recovery has just written counts as an older table")
}

func TestAFlushWritesOneTableWhateverTheTableSize(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 100, TableSize: 100})
	for i := range 5 {
		db.put(numberedKey(i), valueOfSize(1000))
	}
	db.flush()

	require.Equal(t, 1, db.tableCount(), "TableSize is only for compactions")
}

// Keys that arrive in order make tables that move down the levels without a
// merge. So if the flush kept these tombstones, no compaction would drop them.
func TestAQueueThatIsKeptEmptyTakesNoSpace(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 20 {
		db.put(numberedKey(i), "job")
		db.delete(numberedKey(i))
		if i%2 == 0 {
			db.flush()
		} else {
			db.crashAndRecover(simdisk.Loss{}) // Recovery flushes too.
		}
	}

	require.Zero(t, db.tableCount(), "a flush must drop a tombstone that hides nothing in the tables")
}

func TestATraceReportsEachEntryThatIsDropped(t *testing.T) {
	var dropped []string
	opts := manualWork
	opts.Trace = func(event engine.Event) {
		if drop, ok := event.(engine.DropEvent); ok {
			dropped = append(dropped, fmt.Sprintf("%s@%d", drop.Key.User, drop.Key.Seq()))
		}
	}
	db := newTestDB(t, opts)
	db.put("a", "1")
	db.delete("a")
	db.put("b", "1")
	db.put("b", "2")
	db.put("c", "1")
	db.flush()

	require.Equal(t, []string{"a@2", "a@1", "b@3"}, dropped)
}

func TestAFlushKeepsJustTheTombstonesThatSomeTableCovers(t *testing.T) {
	for _, level := range []int{0, 1, 6} {
		db := newHandBuiltDB(t)
		for _, ends := range []string{"bc", "gh", "lm", "qr"} {
			db.addTable(level, valueEntry(ends[:1], 1, "old"), valueEntry(ends[1:], 1, "old"))
		}
		for _, key := range []string{"a", "b", "e", "h", "j", "l", "o", "r", "s"} {
			db.delete(key)
		}
		db.flush()

		kept := slices.DeleteFunc(db.entriesInTables(), func(entry string) bool { return strings.HasSuffix(entry, "=old") })
		require.Equal(t, []string{"b deleted", "h deleted", "l deleted", "r deleted"}, kept,
			"L%d has the tables b-c, g-h, l-m and q-r, and a, b, e, h, j, l, o, r and s were deleted", level)
	}
}

func TestATombstoneStaysIfTheTableBelowCannotBeRead(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(2, valueEntry("k", 1, "old"))
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, ".sst") {
			return simdisk.ErrIO
		}
		return nil
	})
	db.delete("k")
	db.flush()
	db.disk.SetHook(nil)

	requireAbsent(t, db, "k", "a table that cannot be read may still have the key")
}
