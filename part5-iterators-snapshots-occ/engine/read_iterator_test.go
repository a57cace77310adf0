package engine_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestBoundsIncludeTheLowerAndExcludeTheUpper(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.put("d", "4")
	db.flush()
	db.put("c", "")
	db.put("e", "5")

	require.Equal(t, []pair{{"b", "2"}, {"c", ""}}, scan(t, db, "b", "d"),
		"a scan must include its lower bound and exclude its upper")
	require.Equal(t, []pair{{"d", "4"}, {"e", "5"}}, scan(t, db, "cc", unbounded),
		"a bound need not be a key")
	require.Empty(t, scan(t, db, "d", "b"), "bounds in the wrong order must hold no key")

	it := db.NewIterator(nil, []byte{})
	require.Empty(t, collectAndClose(t, it), "only nil is unbounded, so an empty upper bound must hold no key")
}

func TestSeekAndNextStayWithinTheBounds(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.put("d", "4")
	db.flush()
	db.put("c", "")
	db.put("e", "5")

	lower := []byte("b")
	upper := []byte("e")
	it := db.NewIterator(lower, upper)
	// The iterator must have kept copies of its bounds.
	clear(lower)
	clear(upper)

	it.Next()
	require.False(t, it.Valid(), "a new iterator must be at no key until First or Seek")

	it.Seek([]byte("c"))
	require.Equal(t, "c", string(it.Key()), "Seek must stop at its target if that is a key")
	it.Seek([]byte("a"))
	require.Equal(t, "b", string(it.Key()), "Seek must not go below the lower bound")
	it.Seek([]byte("e"))
	require.Empty(t, it.Key(), "Seek must find nothing at the upper bound")
	it.Seek([]byte("cc"))
	require.Equal(t, "d", string(it.Key()), "Seek must stop at the next key if its target is none")
	it.Seek([]byte("d"))
	require.Equal(t, "d", string(it.Key()), "Seek must stay if it is at its target already")

	it.Next()
	it.Next()
	require.Nil(t, it.Key(), "Next must stop at the upper bound, and stay there")
	require.NoError(t, it.Close())
}

func TestTheCallerOwnsKeysAndValues(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "0")
	db.put("b", "2")
	db.flush()
	db.put("a", "1")
	db.put("c", "3")
	it := db.NewIterator(nil, nil)

	// The caller may keep the slices, and append to them.
	var keys, values [][]byte
	for key, value := range it.All() {
		keys = append(keys, append(key, '!'))
		values = append(values, value)
	}
	require.Equal(t, [][]byte{[]byte("a!"), []byte("b!"), []byte("c!")}, keys,
		"a key must stay as it is when the iterator moves on")
	require.Equal(t, [][]byte{[]byte("1"), []byte("2"), []byte("3")}, values,
		"a value must stay as it is when the iterator moves on, or its key grows")

	// The caller may also overwrite them.
	count := 0
	for key, value := range it.All() {
		clear(key)
		clear(value)
		count++
	}
	require.Equal(t, 3, count, "overwriting a key must not confuse the iterator")
	require.Equal(t, []pair{{"a", "1"}, {"b", "2"}, {"c", "3"}}, collectAndClose(t, it),
		"overwriting a key or a value must not change the stored data")
}

func TestAnIteratorPinsWhatItReadsUntilClose(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "1")
	db.flush()
	db.put("c", "1")
	it := db.NewIterator(nil, nil)
	tableBytes := db.Stats().Levels[0].Bytes

	// After this, only the iterator needs the first table and the first memtable.
	db.put("a", "2")
	db.delete("b")
	db.delete("c")
	db.put("d", "2")
	db.compact()

	pinned := db.Stats().Pinned
	require.Positive(t, pinned.PinnedMemtableBytes, "Stats must count the flushed memtable")
	want := engine.Pinned{
		Iterators:           1,
		PinnedTableBytes:    tableBytes,
		PinnedMemtableBytes: pinned.PinnedMemtableBytes,
	}
	require.Equal(t, want, pinned, "Stats must count the iterator and the compacted table, and no snapshot")
	require.Len(t, db.files(".sst"), 2, "the compacted table must stay on the disk beside the new one")

	require.Equal(t, []pair{{"a", "1"}, {"b", "1"}, {"c", "1"}}, collectAndClose(t, it),
		"an iterator must show the DB as it was at NewIterator")
	db.requireNothingPinned()
	require.Len(t, db.files(".sst"), 1, "the compacted table must go with its last reader")
}

func TestAReadErrorStopsAScanAndIsReported(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	db.flush()
	db.put("a", "new")
	db.flush()

	newerTable := db.files(".sst")[1]
	db.disk.FailNext(simdisk.Read, newerTable, simdisk.ErrIO)
	it := db.NewIterator(nil, nil)
	it.First()

	require.False(t, it.Valid(), "the older table must not show through one that cannot be read")
	require.ErrorIs(t, it.Close(), simdisk.ErrIO, "Close must report the failed read")
}

func TestAScanIsCompleteOrFailsWhicheverReadFails(t *testing.T) {
	db := newTestDB(t, manualWork)
	var want []pair
	for _, letter := range []string{"o", "n"} { // The old values, and then the new ones.
		want = nil
		for i, size := range []int{5000, 5000, 100_000, 5000} {
			p := pair{numberedKey(i), strings.Repeat(letter, size)}
			db.put(p.key, p.value)
			want = append(want, p)
		}
		db.flush()
	}

	for failing := 1; ; failing++ {
		db.close() // Opening again empties the caches.
		db.open()
		reads := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			if !op.Is(simdisk.Read, ".sst") {
				return nil
			}
			reads++
			if reads == failing {
				return simdisk.ErrIO
			}
			return nil
		})

		it := db.NewIterator(nil, nil)
		count := 0
		for key, value := range it.All() {
			isRight := count < len(want) && want[count] == pair{string(key), string(value)}
			require.True(t, isRight, "when read %d fails, row %d must be right or missing, but is %s=%.8q", failing, count, key, value)
			count++
		}
		db.disk.SetHook(nil)
		if reads < failing {
			require.NoError(t, it.Close())
			require.Equal(t, len(want), count, "the rows of a scan in which no read fails")
			return
		}

		require.ErrorIs(t, it.Err(), simdisk.ErrIO, "Err, when read %d fails", failing)
		it.First()
		require.False(t, it.Valid(), "after read %d has failed, First must not revive the iterator", failing)
		require.ErrorIs(t, it.Close(), simdisk.ErrIO, "Close, when read %d fails", failing)
		db.requireNothingPinned()
	}
}

func TestASecondCloseDoesNotReleaseAnotherIteratorsTables(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	closed := db.NewIterator(nil, nil)
	open := db.NewIterator(nil, nil)
	db.put("a", "2")
	db.compact()

	require.NoError(t, closed.Close())
	require.NoError(t, closed.Close(), "a second Close")

	require.Len(t, db.files(".sst"), 2, "the compacted table must stay for the iterator that is still open")
	require.Equal(t, []pair{{"a", "1"}}, collectAndClose(t, open))
}

func TestAClosedIteratorIsAtNoKeyAndRefusesToMove(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	moves := map[string]func(*engine.DBIter){"First": (*engine.DBIter).First, "Next": (*engine.DBIter).Next}
	for name, move := range moves {
		it := db.NewIterator(nil, nil)
		it.First()

		require.NoError(t, it.Close())
		require.False(t, it.Valid(), "Valid after Close")
		require.Nil(t, it.Key(), "Key after Close")
		require.Nil(t, it.Value(), "Value after Close")

		move(it)
		require.ErrorIs(t, it.Err(), engine.ErrClosed, "Err after Close and %s", name)
	}
}

func TestAReleasedIteratorKeepsItsKeyUntilItsNextMoveFails(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	it := db.NewIterator(nil, nil)
	it.First()

	reason := errors.New("the reason")
	it.ReleaseWith(reason)
	db.requireNothingPinned()
	require.Equal(t, pair{"a", "1"}, pair{string(it.Key()), string(it.Value())}, "the key and value after release")
	require.NoError(t, it.Err(), "Err after release, before any move")

	it.Next()
	require.False(t, it.Valid(), "Valid after release and Next")
	require.ErrorIs(t, it.Close(), reason, "the next move must fail with the reason that release was given")
}
