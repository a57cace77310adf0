package submission

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// recordNames are the files in _course that grading needs.
var recordNames = []string{"VERSION", progressName, packName, "starter.json.gz"}

// previousDir is the folder in _course that has the code as it was a step ago.
const previousDir = "previous"

// collector gathers the files of one workspace, or of one exercise's folder.
type collector struct {
	*reader
	files chapters.Files
	links map[string]entry // those that were not followed, by their names in the workspace
}

// collectWorkspace reads a workspace, and adds it to the findings.
func (r *reader) collectWorkspace(top folder) error {
	c := collector{reader: r, files: chapters.Files{}, links: map[string]entry{}}
	if err := c.addCode("", top.entries); err != nil {
		return err
	}
	if err := c.addRecords(top); err != nil {
		return err
	}
	if err := c.checkLinks(); err != nil {
		return err
	}
	if !slices.ContainsFunc(c.files.Names(), isEngineCode) {
		// This is what zip makes of a workspace if -r is forgotten.
		return fmt.Errorf("%v has no code in engine; ask for the whole folder", top)
	}

	named := idInName(top.entry)
	if top.kind == exerciseFolder && named != "" && named != top.exercise {
		r.findings.note("%v is taken as exercise %s, as its EXERCISE.md says", top, top.exercise)
	}
	found := workspace{top: top.entry, exercise: top.exercise, files: c.files}
	r.findings.workspaces = append(r.findings.workspaces, found)
	return nil
}

func isEngineCode(name string) bool {
	return strings.HasPrefix(name, "engine/")
}

// addCode adds the Go files at and under the entries of the workspace's folder dir.
func (c collector) addCode(dir string, entries listing) error {
	for _, e := range entries {
		name := path.Join(dir, e.name)
		var err error
		switch {
		case isIgnored(e.name) || name == "vendor":
			continue
		case e.mode.IsDir():
			err = c.addFolder(name, e)
		case strings.HasSuffix(name, ".go"):
			err = c.addFile(name, e)
		case e.isLink():
			c.links[name] = e
		case dir == "" && archiveSuffix(name) != "":
			c.findings.note("%v is an archive inside a workspace, and was not opened", e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addFolder adds a folder's code, unless it is a module or a workspace of its own.
func (c collector) addFolder(name string, e entry) error {
	f, err := c.openFolder(e)
	if err != nil {
		return err
	}
	isApart := f.kind != plainFolder || f.entries.has("go.mod")
	if isApart && !isInCourseCode(name) {
		return c.searchFolder(f)
	}
	return c.addCode(name, f.entries)
}

// isInCourseCode reports whether a name is at or under a folder in which the
// course has its students write.
func isInCourseCode(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{"engine", "commands", "anomalies", courseDir}, first)
}

func (c collector) addFile(name string, e entry) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%v has a name that this system does not allow", e)
	}
	text, err := c.read(e)
	if err != nil {
		return err
	}
	if strings.HasSuffix(name, ".go") {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	// An empty file must not be nil, which to Files means that it is gone.
	c.files[name] = append([]byte{}, text...)
	return nil
}

// addRecords adds what grading needs of _course.
func (c collector) addRecords(top folder) error {
	records, err := c.listRecords(top.entries)
	if err != nil {
		return err
	}
	for _, e := range records {
		name := path.Join(courseDir, e.name)
		switch {
		case slices.Contains(recordNames, e.name):
			err = c.addFile(name, e)
		case e.name == previousDir && e.isLink():
			err = cannotRead(e, errLink)
		case e.name == previousDir && e.mode.IsDir():
			err = c.addFolder(name, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
