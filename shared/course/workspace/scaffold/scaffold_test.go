package scaffold_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace/scaffold"
)

func TestADocumentIsReplacedUnlessItWasEditedOrDeleted(t *testing.T) {
	documents := func(text string) scaffold.Scaffold {
		files := chapters.Files{"plain": []byte(text), "edited": []byte(text), "deleted": []byte(text)}
		return scaffold.Scaffold{Documents: files, Originals: "originals"}
	}
	dir := t.TempDir()
	mine := chapters.Files{"plain": []byte("old\r\n"), "edited": []byte("mine\n")}
	require.NoError(t, documents("old\n").Files().With(mine).WriteTo(dir))
	require.NoError(t, os.Remove(filepath.Join(dir, "deleted")))

	changes, notes, err := documents("new\n").Changes(dir)
	require.NoError(t, err)
	require.Equal(t, []string{"originals/deleted", "originals/edited", "originals/plain", "plain"}, changes.Names())
	require.Equal(t, []string{"edited stays as you have it. The course's own is in originals/edited."}, notes)
}

func TestOurPackagesLoseTheirOldFilesAndTheLearnersAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	old := chapters.Files{}
	for _, name := range []string{"a.go", "gone.go", "my_test.go", "mine/a.go"} {
		old["shared/vfs/"+name] = []byte("old")
	}
	require.NoError(t, old.WriteTo(dir))

	changes, err := scaffold.Scaffold{Equipment: chapters.Files{"shared/vfs/a.go": []byte("new")}}.EquipmentChanges(dir)
	require.NoError(t, err)
	require.Equal(t, chapters.Files{"shared/vfs/a.go": []byte("new"), "shared/vfs/gone.go": nil}, changes)
}

func TestTheModuleGainsOurRequirementsAndKeepsTheLearners(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, chapters.Files{
		"go.mod": []byte("module m\ngo 1.25\nrequire (\na.org/higher v1.10.0\na.org/lower v1.0.0\na.org/mine v1.0.0\n)\n"),
		"go.sum": []byte("mine\r\n"),
	}.WriteTo(dir))
	ours := scaffold.Scaffold{Module: chapters.Files{
		"go.mod": []byte("module m\ngo 1.26\nrequire (\na.org/higher v1.9.0\na.org/lower v1.1.0\na.org/new v1.0.0\n)\n"),
		"go.sum": []byte("ours\n"),
	}}

	changes, err := ours.ModuleChanges(dir)
	require.NoError(t, err)
	for _, line := range []string{"go 1.26", "higher v1.10.0", "lower v1.1.0", "mine v1.0.0", "new v1.0.0"} {
		require.Contains(t, string(changes["go.mod"]), line)
	}
	require.Equal(t, "mine\nours\n", string(changes["go.sum"]))

	require.NoError(t, changes.WriteTo(dir))
	changes, err = ours.ModuleChanges(dir)
	require.NoError(t, err)
	require.Empty(t, changes)
}
