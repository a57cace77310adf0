package coursetest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOneDirectoryIsCarriedThroughAllFiveParts(t *testing.T) {
	dir := t.TempDir()
	checks := "" // It grows by the checks of each part's own keys.
	for part := 1; part <= lastPart; part++ {
		succeed(t, part, checks+writesOfPart(part), "--dir", dir)

		checks += checksOfPart(part)
		requireEarlierPartsRefuse(t, dir, part)
	}
	succeed(t, lastPart, checks+"GET last → 5", "--dir", dir)
}

// writesOfPart returns a script that writes in every way that the part can. All
// parts write the key "last", and each has three keys of its own.
func writesOfPart(part int) string {
	var lines []string
	if part > 1 {
		lines = append(lines, fmt.Sprintf("GET last → %d", part-1))
	}
	lines = append(lines,
		fmt.Sprintf("PUT from%d %d", part, part),
		fmt.Sprintf("PUT gone%d x", part),
		fmt.Sprintf("DELETE gone%d", part),
		fmt.Sprintf(`PUT empty%d ""`, part),
		fmt.Sprintf("PUT last %d", part),
	)
	if part >= 3 {
		lines = append(lines, "FLUSH")
	}
	if part >= 4 {
		lines = append(lines,
			fmt.Sprintf("T1: PUT last %d", part),
			"T1: DELETE nothing",
			"T1: COMMIT",
		)
	}
	return script(lines...)
}

// checksOfPart returns a script that checks the part's three keys.
func checksOfPart(part int) string {
	return script(
		fmt.Sprintf("GET from%d → %d", part, part),
		fmt.Sprintf("GET gone%d → not found", part),
		fmt.Sprintf(`GET empty%d → ""`, part),
	)
}

func requireEarlierPartsRefuse(t *testing.T, dir string, part int) {
	t.Helper()
	before := contents(t, dir)
	for earlier := 1; earlier < part; earlier++ {
		got := run(earlier, "PUT a 1", "--dir", dir)
		require.Equal(t, 1, got.status)
		require.Contains(t, got.stderr, fmt.Sprintf("use part %d or later", part))
	}
	require.Equal(t, before, contents(t, dir), "an earlier part must change nothing")
}

func TestReadOnlyShowsADirectoryAndLeavesItAsItWas(t *testing.T) {
	for part := 1; part <= lastPart; part++ {
		dir := t.TempDir()
		succeed(t, part, "PUT a 1", "--dir", dir)
		before := contents(t, dir)

		out := succeed(t, part, script("GET a → 1", "INSPECT LOG"), "--dir", dir, "--read-only")
		require.Contains(t, out, "PUT a 1")
		complaint := fail(t, part, "PUT a 2", "--dir", dir, "--read-only")
		require.Contains(t, complaint, "open read-only")

		require.Equal(t, before, contents(t, dir))
	}
}

func TestAnUpgradeToPart3SparesSomebodysManifest(t *testing.T) {
	dir := t.TempDir()
	succeed(t, 1, "PUT a 1", "--dir", dir)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "MANIFEST"), []byte("mine"), 0o600))
	before := contents(t, dir)

	complaint := fail(t, 3, "GET a", "--dir", dir)
	require.Contains(t, complaint, "MANIFEST, and another file has it")
	require.Equal(t, before, contents(t, dir))
}

func TestTheRealDiskCannotBeHarmed(t *testing.T) {
	for _, command := range []string{"CRASH", "CORRUPT", "CRASH DURING PUT a 1"} {
		complaint := fail(t, 1, command, "--dir", t.TempDir())
		require.Contains(t, complaint, "start the shell with --sim")
	}
}
