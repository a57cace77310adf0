package enginetest

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	// childDirVariable is set only in the child process. It says where to write.
	childDirVariable = "TERRACE_CHILD_DIR"

	// ackLine is what the child prints after each write that has returned.
	ackLine = "acked"
)

// Killed kills a real process that is writing to the real disk, and checks that
// nothing it had acknowledged is lost. That process is the calling test, run again.
func Killed(t *testing.T, e Engine) {
	t.Run("synced", func(t *testing.T) {
		requireKillLosesNothing(t, e, Options{})
	})
	t.Run("NoSync", func(t *testing.T) {
		requireKillLosesNothing(t, e, Options{NoSync: true})
	})
}

func requireKillLosesNothing(t *testing.T, e Engine, opts Options) {
	childDir := os.Getenv(childDirVariable)
	if childDir != "" {
		writeUntilKilled(t, e, childDir, opts)
		return
	}

	dir := t.TempDir()
	acknowledged := startAndKillChild(t, dir)

	db, err := e.Open(dir, Options{})
	require.NoError(t, err, "a dead process must not keep the directory locked")
	for i := range acknowledged {
		key, want := nthWrite(i)
		got, err := db.Get(key)
		require.NoError(t, err, "write %d of %d was acknowledged", i, acknowledged)
		require.Equal(t, string(want), string(got))
	}
	require.NoError(t, db.Close())
}

// nthWrite returns what the child writes in its write number n.
func nthWrite(n int) (key, value []byte) {
	key = []byte(numberedKey(n))
	value = bytes.Repeat(key, 10)
	return key, value
}

// writeUntilKilled is all that the child does.
func writeUntilKilled(t *testing.T, e Engine, dir string, opts Options) {
	db, err := e.Open(dir, opts)
	require.NoError(t, err)

	for i := 0; ; i++ {
		key, value := nthWrite(i)
		require.NoError(t, db.Put(key, value))
		_, err := fmt.Println(ackLine)
		require.NoError(t, err)
	}
}

// startAndKillChild returns how many writes the child acknowledged before it died.
func startAndKillChild(t *testing.T, dir string) int {
	// For "TestA/synced" the pattern is "^TestA$/^synced$", which selects no other test.
	onlyThisTest := "^" + strings.ReplaceAll(t.Name(), "/", "$/^") + "$"
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+onlyThisTest)
	child.Env = append(os.Environ(), childDirVariable+"="+dir)
	out, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())

	// The child is ahead of us, so more lines may follow the kill.
	const killAfter = 50
	acknowledged := 0
	lines := bufio.NewScanner(out)
	for lines.Scan() {
		if lines.Text() != ackLine {
			t.Log("the child says:", lines.Text())
			continue
		}
		acknowledged++
		if acknowledged == killAfter {
			require.NoError(t, child.Process.Kill())
		}
	}

	require.Error(t, child.Wait(), "the child must have been killed")
	require.GreaterOrEqual(t, acknowledged, killAfter, "the child stopped writing before it was killed")
	return acknowledged
}
