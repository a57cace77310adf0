package track

import (
	"bytes"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// LearnersModule is the module path of a workspace.
const LearnersModule = "example.com/mydb"

// readChapter returns what a workspace has of a chapter after its last step.
func readChapter(c chapters.Chapter) (chapters.Files, error) {
	files, err := chapters.ReadFiles(c.Dir, "engine", "commands", "anomalies", "main.go")
	if err != nil {
		return nil, err
	}
	for name := range files {
		if isTranscript(name) {
			delete(files, name)
		}
	}
	moveToWorkspace(files, c)
	return files, nil
}

// isTranscript reports whether a file records what our engine prints. Another
// correct engine may print something else, such as other heights of its nodes.
func isTranscript(name string) bool {
	return name == "commands/golden_test.go" || strings.HasPrefix(name, "commands/testdata/")
}

// moveToWorkspace rewrites the import paths of a chapter's own packages.
func moveToWorkspace(files chapters.Files, c chapters.Chapter) {
	oldPrefix := []byte(`"` + chapters.Module + "/" + c.Name + "/")
	newPrefix := []byte(`"` + LearnersModule + "/")
	for name, text := range files {
		if strings.HasSuffix(name, ".go") {
			files[name] = bytes.ReplaceAll(text, oldPrefix, newPrefix)
		}
	}
}
