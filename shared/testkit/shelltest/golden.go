// Package shelltest has the helpers that test a chapter through its shell.
package shelltest

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

var update = flag.Bool("update", false, "rewrite the .golden files with what the scripts print now")

// Golden runs each testdata/NAME.txt on a simulated disk, and compares what
// it prints with testdata/NAME.golden.
func Golden(t *testing.T, part int, open shell.Opener) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			got, err := Transcript(part, open, string(text))
			require.NoError(t, err, "after:\n%s", got)
			got = strings.ReplaceAll(got, `db\`, "db/") // paths in messages, on Windows

			golden := strings.TrimSuffix(path, ".txt") + ".golden"
			want, err := os.ReadFile(golden)
			if *update && got != string(want) {
				require.NoError(t, os.WriteFile(golden, []byte(got), 0o644))
				return
			}
			require.NoError(t, err, "run go test with -update to write it")
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("the transcript changed (-want +got); if that is right, run go test with -update:\n%s", diff)
			}
		})
	}
}

// Transcript runs a script on a fresh simulated disk and returns what it prints.
func Transcript(part int, open shell.Opener, text string) (string, error) {
	var out bytes.Buffer
	cfg := shell.Config{Part: part, Open: open, Dir: "db", Sim: simdisk.New(), Emit: shell.Transcribe(&out)}
	err := shell.Play(cfg, "script", strings.NewReader(text))
	return out.String(), err
}
