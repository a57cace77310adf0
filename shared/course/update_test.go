package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheBuiltInCopyOfTheCourseHasTheVersionOfTheCheckout(t *testing.T) {
	version := succeed(t, "version")
	t.Chdir(t.TempDir())
	require.Equal(t, version, succeed(t, "version"))
}

func TestUpdateBringsAWorkspaceWithoutAVersionToThisOne(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "Zoë & co")
	require.Contains(t, succeed(t, "start", "1.3", dir), `check "`+dir+`"`)
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "ex1.3", "_course")))
	require.Contains(t, succeed(t, "version", dir), "not recorded  ex1.3")

	require.Contains(t, succeed(t, "update", dir), "is now at version")
	require.NotContains(t, succeed(t, "version", dir), "update")
	require.NoDirExists(t, filepath.Join(dir, "ex1.4"))
	require.DirExists(t, filepath.Join(dir, "shared", "lab", "isolation", "scripts"))
}

func TestANewWorkspaceOfTheTrackNeedsNoUpdate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	succeed(t, "build", dir, "1b")
	require.FileExists(t, filepath.Join(dir, ".github", "workflows", "test.yml"))
	require.Contains(t, succeed(t, "update", dir), "Nothing has been changed")
}
