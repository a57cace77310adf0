package chapters

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// versionWith returns the version of a small course with some files changed.
func versionWith(t *testing.T, changes Files) string {
	t.Helper()
	files := Files{
		"part1-wal/engine/db.go": []byte("package engine\n\nimport \"" + Module + "/shared/vfs\"\n"),
		"shared/vfs/vfs.go":      []byte("package vfs\n\nimport \"" + Module + "/shared/lab\"\n"),
		"shared/lab/lab.go":      []byte("package lab\n\n//go:embed scripts\n"),
	}
	root := t.TempDir()
	require.NoError(t, files.With(changes).WriteTo(root))
	course, err := Load(root)
	require.NoError(t, err)
	version, err := course.Version()
	require.NoError(t, err)
	require.Equal(t, version, VersionIn([]byte(" "+version+"\r\n")))
	return version
}

func TestTheVersionChangesWithWhatCanChangeAMarkAndWithNothingElse(t *testing.T) {
	changesMarks := map[string]bool{
		"part1-wal/engine/db_test.go":          true,
		"part1-wal/steps/1a-records/plan.txt":  true,
		"part1-wal/exercises/README.md":        true,
		"shared/lab/more.go":                   true,
		"shared/lab/scripts/lost-update.txt":   true,
		"part1-wal/steps/1a-records/README.md": false,
		"part1-wal/notes.txt":                  false,
		"part1-wal/engine/.data/a.txt":         false,
		"part1-wal/engine/_old.go":             false,
		"shared/vfs/vfs_test.go":               false,
		"shared/course/main.go":                false,
	}
	plain := versionWith(t, nil)
	for name, want := range changesMarks {
		changed := versionWith(t, Files{name: []byte("package p\n")})
		require.Equal(t, want, changed != plain, name)
	}

	withOtherLineEnds := Files{"shared/lab/lab.go": []byte("package lab\r\n\r\n//go:embed scripts\r\n")}
	require.Equal(t, plain, versionWith(t, withOtherLineEnds))
}
