package coursetest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// Each folder testdata/formatV/partN was written by part N, in format V, from
// the script beside it, and closed. Those under formatV-crashed got the same
// writes and one more, whose record is torn; from part 3 on they have two logs.
// They stand for users' data: never write them again.
const storedChecks = `GET name → Alice
GET "\x00\xff" → "\n"
GET empty → ""
GET deleted → not found
GET torn → not found
GET key-0000001 → changed
GET key-0000002 → not found
GET key-0000300 → value-300
`

// eachStoredDirectory calls test with each directory, and each part that must open it.
func eachStoredDirectory(t *testing.T, pattern string, test func(t *testing.T, stored string, part int)) {
	for written := 1; written < len(parts); written++ {
		all, err := filepath.Glob(filepath.Join("testdata", pattern, fmt.Sprint("part", written)))
		require.NoError(t, err)
		require.NotEmpty(t, all)
		for _, stored := range all {
			for part := written; part < len(parts); part++ {
				t.Run(fmt.Sprint(filepath.ToSlash(stored), " in part ", part), func(t *testing.T) { test(t, stored, part) })
			}
		}
	}
}

func TestStoredDirectoriesOpenInEveryLaterPart(t *testing.T) {
	eachStoredDirectory(t, "format*", func(t *testing.T, stored string, part int) {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, os.DirFS(stored)))
		before := contents(t, dir)
		succeed(t, part, storedChecks, "--dir", dir, "--read-only")
		require.Equal(t, before, contents(t, dir), "--read-only must upgrade nothing")

		succeed(t, part, storedChecks, "--dir", dir)
		require.Contains(t, contents(t, dir)["STATE"], `"format":2`)
		if part == 5 {
			require.Contains(t, succeed(t, part, "SCAN", "--dir", dir), "302 rows")
		}
	})
}

func TestAPowerCutAtAnyStepOfAnUpgradeLosesNothing(t *testing.T) {
	eachStoredDirectory(t, "format1*", func(t *testing.T, stored string, part int) {
		t.Parallel()
		check := func(disk *simdisk.Disk) {
			strict := shell.Transcribe(io.Discard) // it rejects a failed expectation
			cfg := shell.Config{Part: part, Open: parts[part].Open, Dir: "db", Sim: disk, Emit: strict}
			require.NoError(t, shell.Play(cfg, "checks", strings.NewReader(storedChecks)))
		}
		disk := enginetest.DiskWith(t, "db", os.DirFS(stored))
		wrecks := enginetest.CrashesDuring(disk, func() { check(disk) })
		require.Greater(t, len(wrecks), 3)
		for _, wreck := range wrecks {
			check(wreck)
		}
	})
}
