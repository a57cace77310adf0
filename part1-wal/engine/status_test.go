package engine

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

var (
	errFirst  = errors.New("the first failure")
	errSecond = errors.New("the second failure")
)

func TestAStatusKeepsItsFirstFailure(t *testing.T) {
	var s status
	require.NoError(t, s.failure(), "failure, before any")
	require.NoError(t, s.checkWritable(), "checkWritable, before any failure")

	s.setFailure(errFirst)
	s.setFailure(errSecond)
	require.ErrorIs(t, s.failure(), errFirst, "failure, after two of them")
	require.ErrorIs(t, s.checkWritable(), errFirst, "checkWritable, after two failures")
	require.NoError(t, s.checkOpen(), "checkOpen, after a failure")
}

func TestFailReturnsTheErrorThatLaterWritesGet(t *testing.T) {
	db := dbWithKeyA(t, Options{FS: simdisk.New()})
	require.ErrorIs(t, db.fail(errFirst), errFirst, "the first call of fail")
	require.ErrorIs(t, db.fail(errSecond), errFirst, "the second call of fail")
	require.ErrorIs(t, db.Put([]byte("a"), nil), errFirst, "a Put after both")
}

func TestAWriterThatHasWaitedSeesAFailureThatCameMeanwhile(t *testing.T) {
	for _, c := range writingCalls {
		db := dbWithKeyA(t, Options{FS: simdisk.New()})
		err := callWhileLocked(t, db, c, func() { db.status.setFailure(errFirst) })
		require.ErrorIs(t, err, errFirst, "%s must check the status after it has taken writeMu", c.name)
	}
}
