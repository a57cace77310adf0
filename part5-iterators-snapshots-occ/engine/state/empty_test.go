package state_test

import (
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// readAmong reads the state of a directory that has no STATE, but has these files.
func readAmong(t *testing.T, names ...string) (state.State, error) {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{}
	}
	return state.Read(enginetest.DiskWith(t, "db", files), "db", lastPart)
}

func TestADirectoryWithOnlyHarmlessFilesIsNew(t *testing.T) {
	for _, names := range [][]string{{}, {".DS_Store"}, {"lost+found"}, {"LOCK"}, {"STATE.tmp"}, {".git", "LOCK", "STATE.tmp"}, {".000001.wal"}} {
		read, err := readAmong(t, names...)
		require.NoError(t, err, "a directory that holds %q", names)
		require.Equal(t, state.State{}, read, "a directory that holds %q", names)
	}
}

func TestAnyOtherFileMakesADirectorySomebodyElses(t *testing.T) {
	names := []string{
		"notes.txt", "draft.tmp", "7.wal", "000001.wal.bak", "000001.wal.tmp", "x000001.wal", "-first", "zebra",
		"LOCKS", "lock", "LOCK.tmp", "MYLOCK", "lost", "lost+found2", "STATE.bak", "state.tmp", "STATE.tmp2", "MYSTATE.tmp",
	}
	for _, name := range names {
		_, err := readAmong(t, ".git", "LOCK", "STATE.tmp", name)
		require.NotErrorIs(t, err, corrupt.Err, "a directory that holds %q", name)
		require.ErrorIs(t, err, state.ErrNoDatabase, "a directory that holds %q", name)
		require.ErrorContains(t, err, name, "the error must name the file that is in the way")
	}
}

func TestDataFilesWithoutAStateAreCorruption(t *testing.T) {
	// Other files may sort before the data file, or after it.
	for _, names := range [][]string{{"000001.wal"}, {"000007.sst"}, {"0-notes", "000001.wal"}, {"1000000.sst", "LOCK", "STATE.tmp", "notes"}} {
		_, err := readAmong(t, names...)
		require.ErrorIs(t, err, corrupt.Err, "a directory that holds %q", names)
		require.ErrorContains(t, err, filepath.Join("db", stateFile), "the error must give the path of the file that is missing")
	}
}

func TestADirectoryThatCannotBeListedIsNotNew(t *testing.T) {
	disk := simdisk.New()
	disk.FailNext(simdisk.List, "", simdisk.ErrIO)

	_, err := state.Read(disk, dir, lastPart)
	require.ErrorIs(t, err, simdisk.ErrIO)

	_, err = state.Read(disk, "missing", lastPart)
	require.ErrorIs(t, err, fs.ErrNotExist, "Read of a directory that does not exist")
}
