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

	for _, group := range namesakes {
		if len(group) > 1 {
			renameNamesakes(names, paths, group)
		}
	}
	if len(namesakes) < len(students) && haveOwnFolders(paths) {
		names = parentNames(paths)
	}

	submissions := make([]Submission, len(students))
	for i, name := range makeUnique(names) {
		submissions[i] = Submission{Name: name, Path: students[i].path}
	}
	return submissions, nil
}

// haveOwnFolders reports whether the paths are as class/*/*.zip gives them: equally
// long, and each in a folder of its own. If some of those uploads have the same
// name, the others are no students' names either.
func haveOwnFolders(paths [][]string) bool {
	for _, path := range paths {
		if sharesParent(path, paths) || len(path) != len(paths[0]) {
			return false
		}
	}
	return true
}

// parentNames names each student after the folder that their submission is in.
func parentNames(paths [][]string) []string {
	var parents [][]string
	for _, path := range paths {
		parents = append(parents, parentOf(path))
	}
	return differingParts(dropShared(parents, lastPart, parentOf))
}

// renameNamesakes calls alice/mydb and bob/mydb alice and bob. But a folder that
// has several students is a section, so monday/kim is called monday-kim.
func renameNamesakes(names []string, paths [][]string, group []int) {
	var theirs [][]string
	inSections := false
	for _, i := range group {
		theirs = append(theirs, paths[i])
		inSections = inSections || sharesParent(paths[i], paths)
	}
	if !inSections {
		theirs = dropShared(theirs, lastPart, parentOf)
	}
	for j, name := range differingParts(theirs) {
		names[group[j]] = name
	}
}

// sharesParent reports whether another of all the paths is in the same folder as this one.
func sharesParent(path []string, all [][]string) bool {
	return slices.ContainsFunc(all, func(other []string) bool {
		return !slices.Equal(path, other) && slices.Equal(parentOf(path), parentOf(other))
	})
}

// differingParts drops the parts that all paths begin with, and joins the rest.
// So class/a/alice and class/b/bob give a-alice and b-bob.
func differingParts(paths [][]string) []string {
	var names []string
	for _, path := range dropShared(paths, firstPart, afterFirst) {
		names = append(names, strings.Join(path, "-"))
	}
	return names
}

// dropShared shortens all paths at one end, for as long as they are alike there.
func dropShared(paths [][]string, end func([]string) string, shorten func([]string) []string) [][]string {
	paths = slices.Clone(paths)
	for allShare(paths, end) {
		for i, path := range paths {
			paths[i] = shorten(path)
		}
	}
	return paths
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

func parentOf(path []string) []string {
	return path[:len(path)-1]
}

func afterFirst(path []string) []string {
	return path[1:]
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
