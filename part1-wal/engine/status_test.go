package engine

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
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
	require.NotErrorIs(t, db.fail(errSecond), errSecond, "fail returns the stored failure, and not a later cause")
	require.ErrorIs(t, db.Put([]byte("a"), nil), errFirst, "a Put after both")
}

func TestAWriterThatHasWaitedSeesAFailureThatCameMeanwhile(t *testing.T) {
	for _, c := range writingCalls {
		db := dbWithKeyA(t, Options{FS: simdisk.New()})
		err := callWhileLocked(t, db, c, func() { db.status.setFailure(errFirst) })
		require.ErrorIs(t, err, errFirst, "%s must check the status after it has taken writeMu", c.name)
	}
}

func TestAFailureIsTheLastReasonToRefuseAWrite(t *testing.T) {
	s := status{readOnly: true}
	s.setFailure(errFirst)
	require.ErrorIs(t, s.checkWritable(), ErrReadOnly, "checkWritable, when read-only and after a failure")

	s.closed.Store(true)
	require.ErrorIs(t, s.checkWritable(), ErrClosed, "checkWritable, when also closed")
	require.NotErrorIs(t, s.checkWritable(), errFirst, "checkWritable, when also closed")
	require.ErrorIs(t, s.failure(), errFirst, "failure, when closed")
}

func TestOnlyAnErrorOfTheDiskSticks(t *testing.T) {
	for _, c := range writingCalls {
		db := dbWithKeyA(t, Options{FS: simdisk.New()})
		require.ErrorIs(t, db.Put(nil, nil), ErrEmptyKey)
		require.ErrorIs(t, db.Delete(make([]byte, MaxKeySize+1)), ErrTooLarge)
		require.NoError(t, db.status.failure(), "the failure, after two bad keys")

		db.status.closed.Store(true)
		require.ErrorIs(t, c.call(db), ErrClosed)
		require.NoError(t, db.status.failure(), "the failure, after a %s that got ErrClosed", c.name)
	}
}

func TestAFailureIsStoredBeforeTheNextWriterGetsWriteMu(t *testing.T) {
	for _, c := range writingCalls {
		for _, kind := range c.diskOperations() {
			db := dbWhoseLogFails(t, kind)
			db.opts.NoSync = kind == simdisk.Write // An error sticks under NoSync too.

			var err, atUnlock error
			waittest.AtFirstUnlock(&db.writeMu, func() { err = c.call(db) }, func() { atUnlock = db.status.failure() })
			require.ErrorIs(t, err, simdisk.ErrIO, "%s, when the log's %s fails", c.name, kind)
			require.ErrorIs(t, atUnlock, simdisk.ErrIO, "the stored failure, at the moment when a %s whose %s has failed lets go of writeMu", c.name, kind)
		}
	}
}
