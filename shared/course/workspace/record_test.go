package workspace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace/packed"
)

func (w *Workspace) files(t *testing.T) chapters.Files {
	t.Helper()
	files, err := chapters.ReadFiles(w.Dir, ".")
	require.NoError(t, err)
	return files
}

func TestNextRecordsTheCodeThatPassedTheStepBefore(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 1234")
	passed := w.read(t, source)
	_, err := w.OpenNext()
	require.NoError(t, err)

	record, err := ReadRecord(w.files(t))
	require.NoError(t, err)
	require.Equal(t, "1a", record.Start)
	require.Equal(t, "1b", record.Step)
	require.Equal(t, chapters.Files{source: []byte(passed)}, record.Previous)
}

func TestADamagedRecordIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	files := newWorkspace(t, "return 1").files(t)
	packOf := func(text string) chapters.Files {
		compressed, err := packed.Compress([]byte(text))
		require.NoError(t, err)
		return chapters.Files{packName: compressed}
	}

	damages := map[string]chapters.Files{
		"progress.json is missing": {progressName: nil},
		`there is no step "9z"`:    {progressName: []byte(`{"Step": "9z"}`)},
		"more than 16 MiB":         packOf(strings.Repeat(" ", 17<<20)),
		"more than 250 steps":      packOf("[" + strings.Repeat("{},", 300) + "{}]"),
		"not the name of a file":   packOf(`[{"ID": "1a", "Changes": {"../a.go": ""}}]`),
	}
	for cause, damage := range damages {
		_, err := ReadRecord(files.With(damage))
		require.ErrorContains(t, err, cause)
	}
}

func TestAJournalCannotWriteOutsideItsWorkspace(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 1")
	w.write(t, CourseDir+"/journal.json", `{"Label": "x", "Changes": {"../a.go": ""}}`)

	_, err := Open(w.Dir)
	require.ErrorContains(t, err, "is not in the workspace")
	require.NoFileExists(t, w.path("../a.go"))
}
