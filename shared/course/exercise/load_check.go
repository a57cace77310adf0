package exercise

import (
	"errors"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/patch"
)

// check compares the description with the code that it names, and returns all that is
// wrong with it. It compiles nothing: that is the job of Verify.
func (d *description) check() error {
	if d.ID == "" {
		return d.asError()
	}
	own, err := chapters.ReadFiles(d.testdata("."), "starter", "solution", "tests")
	if err != nil {
		return err
	}
	d.checkOwnFiles(own)
	d.checkFolders(own)

	// These are the files to which the diffs apply.
	overlay := "starter"
	if d.Kind == Extend {
		overlay = "solution"
	}
	files, err := d.chapterWith(overlay)
	if err != nil {
		return err
	}

	d.checkFiles(files)
	d.checkTests(files)
	d.checkDiffs(files)
	return d.asError()
}

// ownFolder returns the folder of the exercise's own files, as the chapter names it.
func (d *description) ownFolder() string {
	return "exercises/testdata/" + d.ID
}

// isGraded reports whether a file is one that is taken from a student's folder.
func isGraded(name string) bool {
	return strings.HasPrefix(name, "engine/") && chapters.IsSource(name)
}

// checkOwnFiles makes sure that each Go file under testdata is where it will be used.
func (d *description) checkOwnFiles(own chapters.Files) {
	for _, name := range own.Names() {
		if path.Ext(name) != ".go" {
			continue
		}
		layer, inChapter, _ := strings.Cut(name, "/")
		shown := d.ownFolder() + "/" + name
		_, err := parser.ParseFile(token.NewFileSet(), shown, own[name], parser.SkipObjectResolution)

		switch {
		case !strings.HasPrefix(inChapter, "engine/"):
			d.report(d.line, "testdata", "%s would be left out; put it in its package's folder, such as %s/engine", shown, layer)
		case layer != "tests" && chapters.IsTest(name):
			d.report(d.line, "testdata", "%s is a test; move it to tests/%s", shown, inChapter)
		case layer == "tests" && !chapters.IsTest(name):
			d.report(d.line, "testdata", "%s is among the tests, so its name must end in _test.go", shown)
		case err != nil:
			d.report(d.line, "testdata", "%v", err)
		}
	}
}

// checkFolders makes sure that an extension has its code. One that only edits the
// chapter's files, with diffs, needs no starter and no solution.
func (d *description) checkFolders(own chapters.Files) {
	if d.Kind != Extend {
		return
	}
	has := map[string]bool{}
	for name := range own {
		layer, _, _ := strings.Cut(name, "/")
		has[layer] = true
	}

	onlyEdits := len(patch.Diffs(d.Explanation)) > 0 && !has["starter"] && !has["solution"]
	folders := []struct {
		name     string
		content  string
		isNeeded bool
	}{
		{"starter", "stubs that compile", !onlyEdits},
		{"solution", "finished code", !onlyEdits},
		{"tests", "tests", true},
	}
	for _, folder := range folders {
		if folder.isNeeded && !has[folder.name] {
			d.report(d.line, "testdata", "an extension needs its %s in %s/%s/engine", folder.content, d.ownFolder(), folder.name)
		}
	}
}

func (d *description) checkFiles(files chapters.Files) {
	for _, file := range d.fileNames {
		_, isThere := files[file.name]
		switch {
		case !isThere:
			advice := suggest(file.name, files.Names(), "name a file as the chapter does, such as `engine/write.go`")
			d.report(file.line, "Files", "there is no file %q; %s", file.name, advice)
		case !isGraded(file.name):
			d.report(file.line, "Files", "a student's %s would not count; name Go files under engine/ that are not tests", file.name)
		}
	}
}

func (d *description) checkDiffs(files chapters.Files) {
	// Without a kind, there is no telling which way the diffs go.
	if d.Kind == "" || d.Explanation == "" {
		return
	}
	diffs := patch.Diffs(d.Explanation)
	if d.Kind == BugHunt && len(diffs) == 0 {
		d.report(d.explanationLine, "Explanation", "a bug hunt needs its fix here, in a ```diff block that begins like \"@@ engine/write.go\"")
		return
	}

	// If the list of files is wrong already, it says nothing about the diffs.
	filesAreRight := !slices.ContainsFunc(d.problems, func(p problem) bool { return p.field == "Files" })
	for _, diff := range diffs {
		_, isThere := files[diff.File]
		line := d.explanationLine + diff.Line - 1
		switch {
		case isThere && !isGraded(diff.File):
			d.report(line, "Explanation", "a student's change to %s would not count; change Go files under engine/ that are not tests", diff.File)
		case isThere && filesAreRight && !slices.Contains(d.Files, diff.File):
			d.report(d.fieldLines["Files"], "Files", "the diff on line %d changes `%s`; add it here", line, diff.File)
		}
	}

	way := patch.Forwards
	if d.Kind == BugHunt {
		way = patch.Backwards
	}
	err := patch.Apply(maps.Clone(files), d.Explanation, way)
	faults, _ := errors.AsType[patch.Faults](err)
	for _, fault := range faults {
		d.report(d.explanationLine+fault.Line-1, "Explanation", "%s", fault.Problem)
	}
}
