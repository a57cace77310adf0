//go:build unix

package submission

import (
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestANamedPipeIsNeverOpened(t *testing.T) {
	inFolderWith(t, under("alice/mydb/", track("alice")))
	require.NoError(t, syscall.Mkfifo("alice/upload.zip", 0o600))
	work, err := read("alice")
	requireTrackBy(t, "alice", work, err)

	_, err = read("alice/upload.zip")
	require.ErrorIs(t, err, ErrNoWorkspace)

	require.NoError(t, syscall.Mkfifo("alice/mydb/engine/pipe.go", 0o600))
	_, err = read("alice")
	require.ErrorIs(t, err, errSpecial)
}

func TestWhatMayNotBeReadIsAnErrorThatNamesIt(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may read everything")
	}
	for _, name := range []string{"engine/db.go", "engine", "_course"} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, under("alice/", track("alice")))
			require.NoError(t, os.Chmod("alice/"+name, 0))
			_, err := read("alice")
			require.NoError(t, os.Chmod("alice/"+name, 0o700))

			require.ErrorIs(t, err, fs.ErrPermission)
			require.ErrorContains(t, err, quote(name))
		})
	}
}
