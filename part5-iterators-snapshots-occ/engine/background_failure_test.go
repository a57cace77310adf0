package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestACompactionThatCannotReadAnInputLosesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.put("b", "2")
	db.flush()

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must not take a failed read for the end of a table")

	requireValue(t, db, "a", "1")
	requireValue(t, db, "b", "2")
}

func TestACompactionThatCannotReadALargeValueLosesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	large := valueOfSize(100_000)
	db.put("a", large)
	db.flush()
	// This Get loads the table's index, so the next read is that of the value.
	requireValue(t, db, "a", large)

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must not take a failed read for an empty value")

	requireValue(t, db, "a", large)
}

func TestAfterAFailureNoWorkIsDue(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)

	worked, err := db.Step()
	require.ErrorIs(t, err, simdisk.ErrFull, "Step must report the failed flush")
	require.True(t, worked, "the first Step must try the flush")

	worked, err = db.Step()
	require.ErrorIs(t, err, simdisk.ErrFull, "Step must go on reporting the failure")
	require.False(t, worked, "the second Step must not try again")
}
