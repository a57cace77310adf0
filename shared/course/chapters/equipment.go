package chapters

import (
	"go/parser"
	"go/token"
	"maps"
	"path"
	"regexp"
	"strings"
)

// Equipment returns the packages under shared/ that some files import, directly
// or not. It has what they embed, but not their tests. The checkout is at root.
func Equipment(root string, files Files) (Files, error) {
	equipment := Files{}
	isAdded := map[string]bool{}
	waiting := sharedImportsOf(files)
	for len(waiting) > 0 {
		dir := waiting[0]
		waiting = waiting[1:]
		if isAdded[dir] {
			continue
		}
		isAdded[dir] = true

		found, err := ReadPackage(root, dir)
		if err != nil {
			return nil, err
		}
		maps.Copy(equipment, found)
		waiting = append(waiting, sharedImportsOf(found)...)
	}
	return equipment, nil
}

// sharedImportsOf returns the folders under shared/ that the Go files import.
func sharedImportsOf(files Files) []string {
	var dirs []string
	for name, text := range files {
		if path.Ext(name) != ".go" {
			continue
		}
		// A syntax error is left for the compiler to report. The imports before it count.
		file, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		for _, spec := range file.Imports {
			dir, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, "\"`"), Module+"/")
			if isOurs && sharedFolder.MatchString(dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

var (
	sharedFolder   = regexp.MustCompile(`^shared(/\w+)+$`)
	embedDirective = regexp.MustCompile(`(?m)^//go:embed (.*)$`)
)

// ReadPackage returns the source of the package in dir, and the files that it
// embeds. Of a pattern such as scripts/*.txt, it takes the whole folder.
func ReadPackage(root, dir string) (Files, error) {
	all, err := ReadFiles(root, dir)
	if err != nil {
		return nil, err
	}

	files := Files{}
	var embedded []string
	for name, text := range all {
		if path.Dir(name) != dir || !IsSource(name) {
			continue
		}
		files[name] = text
		for _, match := range embedDirective.FindAllSubmatch(text, -1) {
			for pattern := range strings.FieldsSeq(string(match[1])) {
				top, _, _ := strings.Cut(pattern, "/")
				embedded = append(embedded, dir+"/"+top)
			}
		}
	}

	data, err := ReadFiles(root, embedded...)
	maps.Copy(files, data)
	return files, err
}
