package enginetest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const victimDir = "TERRACE_VICTIM_DIR"

// Killed kills a real process that is writing to the real disk, and checks that
// nothing it had acknowledged is lost. That process is the calling test, run again.
func Killed(t *testing.T, e Engine) {
	for name, noSync := range map[string]bool{"synced": false, "NoSync": true} {
		t.Run(name, func(t *testing.T) {
			if dir := os.Getenv(victimDir); dir != "" {
				writeUntilKilled(t, e, dir, noSync)
			}
			dir := t.TempDir()
			acked := killWriter(t, dir)
			db, err := e.Open(dir, Options{})
			require.NoError(t, err, "a dead process must not keep the directory locked")
			for i := range acked {
				value, err := db.Get([]byte(key(i)))
				require.NoError(t, err, "write %d of %d was acknowledged", i, acked)
				require.Equal(t, strings.Repeat(key(i), 10), string(value))
			}
			require.NoError(t, db.Close())
		})
	}
}

func writeUntilKilled(t *testing.T, e Engine, dir string, noSync bool) {
	db, err := e.Open(dir, Options{NoSync: noSync})
	for i := 0; err == nil; i++ {
		err = db.Put([]byte(key(i)), []byte(strings.Repeat(key(i), 10)))
		if err == nil {
			_, err = fmt.Println("acked")
		}
	}
	t.Fatal(err)
}

func killWriter(t *testing.T, dir string) (acked int) {
	const enough = 50
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	victim.Env = append(os.Environ(), victimDir+"="+dir)
	out, err := victim.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, victim.Start())
	for lines := bufio.NewScanner(out); lines.Scan(); {
		require.Equal(t, "acked", lines.Text())
		acked++
		if acked == enough {
			require.NoError(t, victim.Process.Kill())
		}
	}
	require.Error(t, victim.Wait())
	require.GreaterOrEqual(t, acked, enough)
	return acked
}
