package durable_test

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/durable"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
	"example.com/terrace/shared/vfs"
)

// The file is not in the top directory, so that a sync of the wrong directory shows.
const (
	dir  = "dir"
	path = "dir/file"
)

// diskWithOldFile returns a disk on which the file durably holds "old".
func diskWithOldFile(t *testing.T) *simdisk.Disk {
	t.Helper()
	return enginetest.DiskWith(t, dir, fstest.MapFS{"file": {Data: []byte("old")}})
}

func replaceWith(disk *simdisk.Disk, text string) error {
	return durable.Replace(disk, path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func readText(t *testing.T, disk *simdisk.Disk) string {
	t.Helper()
	data, err := vfs.ReadFile(disk, path)
	require.NoError(t, err, "the file must exist")
	return string(data)
}

// textsAfterPowerCuts returns what the file would hold after each of several
// different power cuts, if they came now.
func textsAfterPowerCuts(t *testing.T, disk *simdisk.Disk) []string {
	t.Helper()
	var texts []string
	for seed := range uint64(32) {
		loss := simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: seed}
		texts = append(texts, readText(t, disk.AfterCrash(loss)))
	}
	return texts
}

func TestReplaceMakesAFileThatWasNotThere(t *testing.T) {
	disk := enginetest.DiskWith(t, dir, fstest.MapFS{})
	require.NoError(t, replaceWith(disk, "new"))
	require.Zero(t, disk.OpenFiles(), "Replace must close the file")

	disk = disk.Crash(simdisk.Loss{})
	require.Equal(t, "new", readText(t, disk), "the file, after Replace and a power cut")
	requireOnlyTheFile(t, disk)
}

func requireOnlyTheFile(t *testing.T, disk *simdisk.Disk) {
	t.Helper()
	names, err := disk.List(dir)
	require.NoError(t, err)
	require.Equal(t, []string{"file"}, names, "no temporary file may be left")
}

func TestACrashDuringReplaceLeavesOldOrNew(t *testing.T) {
	disk := diskWithOldFile(t)

	// The hook runs before each operation on the disk.
	disk.SetHook(func(op simdisk.Op) error {
		for _, text := range textsAfterPowerCuts(t, disk) {
			require.Contains(t, []string{"old", "new"}, text, "a power cut before %v must leave a whole file", op)
		}
		return nil
	})
	require.NoError(t, replaceWith(disk, "new"))

	for _, text := range textsAfterPowerCuts(t, disk) {
		require.Equal(t, "new", text, "once Replace has returned, the new file must be durable")
	}
}

func TestAFailedReplaceKeepsTheOldFileAndCanBeRepeated(t *testing.T) {
	disk := diskWithOldFile(t)

	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, replaceWith(disk, "new"), simdisk.ErrFull, "Replace must report a failed write")
	require.Equal(t, "old", readText(t, disk), "a failed Replace must leave the old file")
	require.EqualValues(t, len("old"), disk.Used(), "the half-written file must not go on taking up room")

	require.NoError(t, replaceWith(disk, "new"), "a second attempt must work")
	require.Equal(t, "new", readText(t, disk), "the second attempt must replace the file")
}

func TestReplaceOverwritesATemporaryFileThatACrashHasLeft(t *testing.T) {
	disk := enginetest.DiskWith(t, dir, fstest.MapFS{"file.tmp": {Data: []byte("left over")}})
	require.NoError(t, replaceWith(disk, "new"), "Replace, when file.tmp exists")
	require.Equal(t, "new", readText(t, disk))
	requireOnlyTheFile(t, disk)
}

func TestTheOldFileCanBeReadWhileTheNewOneIsWritten(t *testing.T) {
	disk := diskWithOldFile(t)
	err := durable.Replace(disk, path, func(w io.Writer) error {
		_, err := io.WriteString(w, readText(t, disk)+" and new")
		return err
	})
	require.NoError(t, err)
	require.Equal(t, "old and new", readText(t, disk))
}

func TestAnErrorFromTheWriteFunctionKeepsTheOldFile(t *testing.T) {
	disk := diskWithOldFile(t)
	errGaveUp := errors.New("gave up")
	err := durable.Replace(disk, path, func(w io.Writer) error {
		_, err := io.WriteString(w, "ne")
		return errors.Join(err, errGaveUp)
	})

	require.ErrorIs(t, err, errGaveUp)
	require.Equal(t, "old", readText(t, disk))
	require.Zero(t, disk.OpenFiles(), "Replace must close the temporary file")
	requireOnlyTheFile(t, disk)
}

func TestAFailureBeforeTheRenameKeepsTheOldFileAndNothingElse(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Create, simdisk.Write, simdisk.Sync, simdisk.Close} {
		t.Run("a failed "+string(kind), func(t *testing.T) {
			disk := diskWithOldFile(t)
			disk.FailNext(kind, "", simdisk.ErrIO)

			require.ErrorIs(t, replaceWith(disk, "new"), simdisk.ErrIO)
			require.Equal(t, "old", readText(t, disk))
			require.Zero(t, disk.OpenFiles(), "Replace must close the temporary file")
			requireOnlyTheFile(t, disk)
		})
	}
}

func TestReplaceReportsAFailedRenameOrSyncOfTheDirectory(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Rename, simdisk.SyncDir} {
		disk := diskWithOldFile(t)
		disk.FailNext(kind, "", simdisk.ErrIO)

		require.ErrorIs(t, replaceWith(disk, "new"), simdisk.ErrIO, "Replace, when the %s fails", kind)
		require.Contains(t, []string{"old", "new"}, readText(t, disk), "the file, after the %s has failed", kind)
	}
}

func TestReplaceIsDurableAtAnyDepthAndForAnyContent(t *testing.T) {
	for _, path := range []string{"file", "dir/deeper/file.txt"} {
		for _, text := range []string{"", "new"} {
			disk := simdisk.New()
			require.NoError(t, durable.MakeDir(disk, filepath.Dir(path)))
			var operations []simdisk.Op
			disk.SetHook(func(op simdisk.Op) error {
				operations = append(operations, op)
				return nil
			})

			calls := 0
			err := durable.Replace(disk, path, func(w io.Writer) error {
				calls++
				_, err := io.Copy(w, strings.NewReader(text))
				return err
			})
			require.NoError(t, err)
			require.Equal(t, 1, calls, "how often Replace calls write")
			syncsTemp := slices.ContainsFunc(operations, func(op simdisk.Op) bool { return op.Is(simdisk.Sync, filepath.Base(path)+".tmp") })
			require.True(t, syncsTemp, "Replace of %s by %q must sync %s.tmp, and did only %v", path, text, path, operations)

			data, err := vfs.ReadFile(disk.Crash(simdisk.Loss{}), path)
			require.NoError(t, err, "%s, after Replace by %q and a power cut", path, text)
			require.Equal(t, text, string(data), "%s, after Replace and a power cut", path)
		}
	}
}

func TestReplaceDoesNotGatherTheContentInMemory(t *testing.T) {
	disk := diskWithOldFile(t)
	err := durable.Replace(disk, path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 2<<20))
		require.Greater(t, disk.Used(), int64(len("old")), "the bytes on the disk, once write has written 2 MiB")
		return err
	})
	require.NoError(t, err)
}

func TestALaterFailureDoesNotHideTheFirst(t *testing.T) {
	for _, first := range []simdisk.Kind{simdisk.Write, simdisk.Sync} {
		disk := diskWithOldFile(t)
		hasFailed := false
		disk.SetHook(func(op simdisk.Op) error {
			if hasFailed {
				return simdisk.ErrIO
			}
			hasFailed = op.Kind == first
			if hasFailed {
				return simdisk.ErrFull
			}
			return nil
		})
		require.ErrorIs(t, replaceWith(disk, "new"), simdisk.ErrFull, "Replace, when the %s fails and then everything else", first)
		require.Zero(t, disk.OpenFiles(), "Replace must close the temporary file")
	}
}

func TestATemporaryFileThatCannotBeRemovedIsNotUsed(t *testing.T) {
	disk := enginetest.DiskWith(t, dir, fstest.MapFS{"file": {Data: []byte("old")}, "file.tmp": {Data: []byte("left over")}})
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Remove {
			return simdisk.ErrIO
		}
		return nil
	})
	require.Error(t, replaceWith(disk, "new"), "Replace, when file.tmp exists and cannot be removed")
	require.Equal(t, "old", readText(t, disk))
}
