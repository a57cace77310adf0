package engine_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestBackwardIsTheReverseOfForward(t *testing.T) {
	db := newTestDB(t, tinySizes)
	random := rand.New(rand.NewPCG(9, 9))
	randomKey := func() string {
		return numberedKey(random.IntN(60))
	}

	for round := range 100 {
		for i := range 10 {
			db.put(randomKey(), strconv.Itoa(10*round+i))
			db.delete(randomKey())
		}

		// The rounds take turns at having no bound, either bound and both.
		lower := unbounded
		if round%2 == 1 {
			lower = randomKey()
		}
		upper := unbounded
		if round%4 >= 2 {
			upper = randomKey()
		}
		want := scan(t, db, lower, upper)
		slices.Reverse(want)

		var got []pair
		err := db.Backward(bound(lower), bound(upper), func(key, value []byte) bool {
			got = append(got, pair{string(key), string(value)})
			clear(key) // The caller owns the key and the value.
			clear(value)
			db.put(randomKey(), "meanwhile") // The walk must not see this write.
			return true
		})
		require.NoError(t, err)
		require.Equal(t, want, got, "Backward must return what a scan does, in reverse, in round %d", round)
	}
}

func TestBackwardReadsOnlyWhatItNeeds(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 5000 {
		db.put(numberedKey(i), valueOfSize(100))
	}
	db.flush()
	diskOperations := 0
	db.disk.SetHook(func(simdisk.Op) error {
		diskOperations++
		return nil
	})

	// The walk starts below key 4000, and asks to stop after key 3900.
	next := 3999
	err := db.Backward(nil, []byte(numberedKey(4000)), func(key, _ []byte) bool {
		require.Equal(t, numberedKey(next), string(key), "Backward must visit the keys in falling order")
		next--
		return next >= 3900
	})

	require.NoError(t, err)
	require.Equal(t, 3899, next, "Backward must go on until it is asked to stop, and no further")
	require.Less(t, diskOperations, 20, "Backward must read only the blocks of the keys that it visits")
	requireViewIsReleased(t, db)
}

// keysBackward returns the keys of a whole walk.
func keysBackward(db *testDB) ([]string, error) {
	var visited []string
	err := db.Backward(nil, nil, func(key, value []byte) bool {
		visited = append(visited, string(key))
		clear(value)
		return true
	})
	return visited, err
}

func TestBackwardFindsKeysWhereverTheyAre(t *testing.T) {
	highest := strings.Repeat("\xff", engine.MaxKeySize)
	db := newTestDB(t, manualWork)
	db.put("in L1", "value")
	db.compact()
	db.put("in L0", "value")
	db.flush()
	db.put("in the immutable memtable", "value")
	db.rotate()
	db.put(highest, "value")
	db.put("\x00", "value")

	visited, err := keysBackward(db)
	require.NoError(t, err)
	require.NotEmpty(t, visited)
	require.True(t, visited[0] == highest, "with no upper bound, the walk must begin at the highest key that there can be")
	require.Equal(t, []string{"in the immutable memtable", "in L1", "in L0", "\x00"}, visited[1:], "the other keys")
	for _, key := range visited[1:] {
		requireValue(t, db, key, "value", "what visit does to a value must not change the database")
	}
}

func TestBackwardReportsAFailedRead(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, ".sst") {
			return simdisk.ErrIO
		}
		return nil
	})

	_, err := keysBackward(db)
	require.ErrorIs(t, err, simdisk.ErrIO, "a table that cannot be read is not an empty one")
	requireViewIsReleased(t, db)
}

// requireViewIsReleased replaces the tables of a small database, whose files must then go.
func requireViewIsReleased(t *testing.T, db *testDB) {
	t.Helper()
	db.disk.SetHook(nil)
	db.put("a", "newer")
	db.compact()
	require.Len(t, db.files(".sst"), db.tableCount(), "Backward must release its view, or replaced tables stay on the disk")
}
