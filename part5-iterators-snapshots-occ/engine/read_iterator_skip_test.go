package engine_test

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/shared/simdisk"
)

// These tests bound what a scan costs: the entries that it passes, the values
// that it reads and the files that it opens.

func TestAScanStepsThroughKeysThatHaveFewVersions(t *testing.T) {
	const keyCount = 5
	const versions = 10
	db := newTestDB(t, manualWork)
	for i := range keyCount * versions {
		db.put(numberedKey(i%keyCount), "")
	}

	verdicts := verdictsOf(t, db.NewIterator(nil, nil))

	require.Len(t, verdicts, keyCount*versions, "no key has enough versions for a Seek, so the scan must meet every entry")
}

func TestAScanJumpsOverTheVersionsOfAHotKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("hot\x00", "the very next key")
	db.put("hot", "old")
	early := db.NewIterator(nil, nil)
	for i := range 200 {
		db.put("hot", strconv.Itoa(i))
	}
	late := db.NewIterator(nil, nil)

	entriesMet := countEntriesMet(late)
	want := []pair{{"a", "1"}, {"hot", "199"}, {"hot\x00", "the very next key"}}
	require.Equal(t, want, collectAndClose(t, late), "a jump over shadowed versions must land on the next key")
	require.Less(t, *entriesMet, 25, "the entries met, where 200 are shadowed")

	entriesMet = countEntriesMet(early)
	want[1].value = "old"
	require.Equal(t, want, collectAndClose(t, early), "a jump over versions that are too new must land on the visible one")
	require.Less(t, *entriesMet, 25, "the entries met, where 200 are too new")
}

func TestTheSixteenthStepInOneKeyIsAJump(t *testing.T) {
	db := newTestDB(t, manualWork)
	for range 40 {
		db.put("hot", "")
	}
	db.delete("hot")
	it := db.NewIterator(nil, nil)
	for range 40 {
		db.put("hot", "")
	}

	verdicts := verdictsOf(t, it)

	require.Len(t, verdicts, 32, "the scan must meet 16 entries, jump to the tombstone, meet 16 more, and jump past the very first write")
	require.Equal(t, []string{"hot@66 too new", "hot@41 deleted"}, verdicts[15:17], "the entries before and after the first jump")
}

func TestAScanJumpsOverVersionsThatLieInManyTables(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 40 {
		db.put("hot", strconv.Itoa(i))
		db.put(fmt.Sprintf("z%02d", i), "")
		db.flush()
	}
	it := db.NewIterator(nil, []byte("z01"))
	entriesMet := countEntriesMet(it)

	require.Equal(t, []pair{{"hot", "39"}, {"z00", ""}}, collectAndClose(t, it))
	require.Less(t, *entriesMet, 25, "the entries met; the skipper needs its own copy of the key, since a table reuses those bytes")
}

func TestAScanReadsALargeValueOnlyIfItReturnsIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	large := strings.Repeat("x", 1<<20)
	db.put("a", "1")
	db.put("b", large)
	db.put("c", large)
	db.put("d", "1")
	db.flush()
	db.delete("c")

	// The test damages both large values, so any read of them fails the scan.
	tablePath := db.files(".sst")[0]
	db.editFile(tablePath, func(data []byte) []byte {
		return bytes.ReplaceAll(data, []byte("xxxx"), []byte("yyyy"))
	})

	require.Equal(t, []pair{{"a", "1"}}, scan(t, db, unbounded, "b"), "a scan must not read the value at its upper bound")
	// The engine samples the dead entries that scans pass. With this many scans,
	// the sample includes the deleted value.
	for range 2000 {
		require.Equal(t, []pair{{"d", "1"}}, scan(t, db, "c", unbounded), "a scan must not read a deleted value")
	}

	it := db.NewIterator([]byte("b"), nil)
	it.First()
	require.False(t, it.Valid(), "a value that cannot be read must not look like an empty one")
	require.ErrorIs(t, it.Close(), engine.ErrCorrupt, "a scan that needs the value must report the damage")
}

func TestAScanOfManyTablesNeedsFewOpenFiles(t *testing.T) {
	const tables = 500
	db := newTestDB(t, engine.Options{ManualWork: true, MaxOpenTables: 50})
	for i := range tables {
		db.put(numberedKey(i), "value")
		db.flush()
	}

	mostOpenFiles := 0
	db.disk.SetHook(func(simdisk.Op) error {
		mostOpenFiles = max(mostOpenFiles, db.disk.OpenFiles())
		return nil
	})
	pairs := scan(t, db, unbounded, unbounded)

	require.Len(t, pairs, tables, "the scan must return the key of each table")
	require.LessOrEqual(t, mostOpenFiles, 64, "a scan must not keep every table open")
}

// A valueCounter counts how often an iterator asks its merge for a value.
type valueCounter struct {
	iterator.Iterator
	asked int
}

func (c *valueCounter) Value() []byte {
	c.asked++
	return c.Iterator.Value()
}

func TestAScanAsksForNoValueThatItDoesNotEmit(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "shadowed")
	db.delete("a")
	db.put("c", "at the upper bound")
	it := db.NewIterator(nil, []byte("c"))
	db.put("b", "too new")
	counter := &valueCounter{}
	it.WrapMerge(func(merge iterator.Iterator) iterator.Iterator {
		counter.Iterator = merge
		return counter
	})

	require.Empty(t, collectAndClose(t, it))
	require.Zero(t, counter.asked, "the values asked for, by a scan that emits nothing")
}
