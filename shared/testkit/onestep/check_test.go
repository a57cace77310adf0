package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// reportsOn checks a file whose third line is the given statement.
func reportsOn(t *testing.T, statement string) []string {
	t.Helper()
	dir := t.TempDir()
	source := "package p\nfunc f() {\n" + statement + "\n}\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o600))
	reports, err := checkDir(dir)
	require.NoError(t, err)
	return reports
}

func TestALineWithAHiddenStepIsReported(t *testing.T) {
	for _, statement := range []string{
		"if busy = true; crowded {}",
		"if it.Next(); it.Valid() {}",
		"if users[v]--; users[v] > 0 {}",
		"if file, err = open(); err != nil {}",
		"if err := write(); err != nil || !sync {}",
		"if n := len(list); n > 16 {}",
		"switch n := next(); n {}",
		"for room -= cost; room < 0; {}",
		"done, err = true, nil",
		"a, b := 1, 2",
		"go func() { lock(); unlock() }()",
		"ok = a && b || c",
	} {
		reports := reportsOn(t, statement)
		require.Len(t, reports, 1, statement)
		require.Contains(t, reports[0], "p.go:3:", statement)
	}
}

func TestGoIdiomsCountAsOneStep(t *testing.T) {
	for _, statement := range []string{
		"if err := write(); err != nil {}",
		"if value, ok := cache[key]; ok {}",
		"if _, found := cache[key]; !found {}",
		"for it.First(); it.Valid(); it.Next() {}",
		"for i := 0; i < n; i++ {}",
		"value, err := read()",
		"list[i], list[j] = list[j], list[i]",
		"ok = (a && b) || c",
	} {
		require.Empty(t, reportsOn(t, statement), statement)
	}
}
