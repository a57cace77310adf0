package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

func TestNoAutograderIsWrittenForRulesThatCannotGrade(t *testing.T) {
	dir := t.TempDir()
	const failing = "package codec\n\nimport \"testing\"\n\nfunc TestNobodyPasses(t *testing.T) { t.Fail() }\n"
	require.NoError(t, chapters.Files{"1a/engine/codec/x_test.go": []byte(failing)}.WriteTo(dir))
	path := filepath.Join(dir, "a.zip")

	for want, argv := range map[string][]string{
		"does not end in .zip":          {"autograder", "--on", "1a", "1b"},
		"say what counts":               {"autograder", path},
		"out of 0 points":               {"autograder", "--on", "1a", "--extra", "1a", path},
		"private test TestNobodyPasses": {"autograder", "--on", "1a", "--tests", dir, path},
	} {
		status, out := runTool(argv...)
		require.NotZero(t, status, out)
		require.Contains(t, out, want)
		require.NoFileExists(t, path)
	}
}
