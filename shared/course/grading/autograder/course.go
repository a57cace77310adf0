package autograder

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// sourcesFile stands in for the sources.go at the top of a checkout. The tool needs that
// package to compile, and the copy of the course in an installed tool does not have it.
const sourcesFile = `// Package terrace holds the course's own files.
package terrace

import "embed"

// Sources is the chapters and their equipment.
//
//go:embed go.mod go.sum LICENSE part* shared
var Sources embed.FS
`

// courseFiles returns as much of a course as it takes to build the tool and to grade. It
// goes by what is wanted, since a teacher's checkout may hold anything, even students' work.
func courseFiles(course chapters.Course) (chapters.Files, error) {
	names := []string{"go.mod", "go.sum", "LICENSE", "shared"}
	for _, c := range course {
		for _, name := range []string{"README.md", "main.go", "engine", "commands", "anomalies", "steps", "exercises"} {
			names = append(names, c.Name+"/"+name)
		}
	}
	files, err := chapters.ReadFiles(course.Root(), names...)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return !isWanted(name)
	})

	// This adds the files that the packages under shared/ embed.
	equipment, err := chapters.Equipment(course.Root(), files)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, equipment)
	files["sources.go"] = []byte(sourcesFile)
	return files, nil
}

func isWanted(name string) bool {
	top, _, isInFolder := strings.Cut(name, "/")
	switch {
	case !isInFolder:
		return true
	case top == "shared":
		return chapters.IsSource(name)
	case strings.Contains(name, "/testdata/"):
		return true
	default:
		return slices.Contains([]string{".go", ".txt", ".md", ".svg"}, path.Ext(name))
	}
}
