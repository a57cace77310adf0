package submission

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// nameStudents names each student after their folder or zip file. Where such
// names collide, it uses the parts of the paths that differ.
func nameStudents(students []candidate) ([]Submission, error) {
	names := make([]string, len(students))
	paths := make([][]string, len(students))
	namesakes := map[string][]int{}
	for i, student := range students {
		path, err := filepath.Abs(student.path)
		if err != nil {
			return nil, err
		}
		paths[i] = strings.Split(filepath.ToSlash(path), "/")
		names[i] = student.stem()
		key := foldCase(names[i])
		namesakes[key] = append(namesakes[key], i)
	}

	if len(namesakes) < len(students) {
		parents, ok := parentNames(paths)
		if ok {
			names = parents
		} else {
			renameNamesakes(names, paths, namesakes)
		}
	}

	submissions := make([]Submission, len(students))
	for i, name := range makeUnique(names) {
		submissions[i] = Submission{Name: name, Path: students[i].path}
	}
	return submissions, nil
}

// parentNames is for class/*/*.zip, where each student has a folder of their own,
// and some have given their uploads the same name. It names all after the folders.
func parentNames(paths [][]string) ([]string, bool) {
	var parents [][]string
	for _, path := range paths {
		parent := path[:len(path)-1]
		isShared := slices.ContainsFunc(parents, func(other []string) bool {
			return slices.Equal(parent, other)
		})
		if isShared || len(path) != len(paths[0]) {
			return nil, false
		}
		parents = append(parents, parent)
	}
	return differingParts(parents), true
}

func renameNamesakes(names []string, paths [][]string, namesakes map[string][]int) {
	for _, group := range namesakes {
		if len(group) == 1 {
			continue
		}
		var theirPaths [][]string
		for _, i := range group {
			theirPaths = append(theirPaths, paths[i])
		}
		for j, name := range differingParts(theirPaths) {
			names[group[j]] = name
		}
	}
}

// differingParts drops the parts that all paths begin or end with, and joins the
// rest. So class/a/alice/mydb and class/b/bob/mydb give a-alice and b-bob.
func differingParts(paths [][]string) []string {
	paths = slices.Clone(paths)
	for allShare(paths, firstPart) {
		for i, path := range paths {
			paths[i] = path[1:]
		}
	}
	for allShare(paths, lastPart) {
		for i, path := range paths {
			paths[i] = path[:len(path)-1]
		}
	}

	var names []string
	for _, path := range paths {
		names = append(names, strings.Join(path, "-"))
	}
	return names
}

// allShare reports whether the paths have the same part at one end, and can all spare it.
func allShare(paths [][]string, end func([]string) string) bool {
	for _, path := range paths {
		if len(path) < 2 || end(path) != end(paths[0]) {
			return false
		}
	}
	return true
}

func firstPart(path []string) string {
	return path[0]
}

// lastPart leaves out an archive's suffix, so that mydb and mydb.zip are alike.
func lastPart(path []string) string {
	return foldCase(entry{name: path[len(path)-1]}.stem())
}

// makeUnique adds a number to each name that an earlier one has taken.
func makeUnique(names []string) []string {
	taken := map[string]bool{}
	var unique []string
	for _, name := range names {
		name = strings.ToValidUTF8(name, "\uFFFD")
		numbered := name
		for n := 2; taken[foldCase(numbered)]; n++ {
			numbered = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[foldCase(numbered)] = true
		unique = append(unique, numbered)
	}
	return unique
}

// foldCase goes through upper case, so that the Greek σ and ς come out alike too.
func foldCase(name string) string {
	return strings.ToLower(strings.ToUpper(name))
}
