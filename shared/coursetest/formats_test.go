package coursetest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each folder testdata/formatV/partN was written by part N, in format V, from
// the script beside it. They stand for users' data: never write them again.
func TestStoredDirectoriesOpenInEveryLaterPart(t *testing.T) {
	const checks = `GET name → Alice
GET "\x00\xff" → "\n"
GET empty → ""
GET deleted → not found
GET key-0000001 → changed
GET key-0000002 → not found
GET key-0000300 → value-300
`
	for written := 1; written < len(parts); written++ {
		stored, err := filepath.Glob(filepath.Join("testdata", "format*", fmt.Sprint("part", written)))
		require.NoError(t, err)
		require.NotEmpty(t, stored)
		for _, original := range stored {
			for part := written; part < len(parts); part++ {
				dir := t.TempDir()
				require.NoError(t, os.CopyFS(dir, os.DirFS(original)))
				succeed(t, part, checks, "--dir", dir)
				if part == 5 {
					require.Contains(t, succeed(t, part, "SCAN", "--dir", dir), "302 rows")
				}
			}
		}
	}
}
