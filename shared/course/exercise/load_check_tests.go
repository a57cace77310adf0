package exercise

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// checkTests makes sure that each package and test exists. A test that does not would
// never pass, and every student would lose its marks.
func (d *description) checkTests(files chapters.Files) {
	packages := testFilesByPackage(files)
	for _, set := range d.testNames {
		texts := packages[set.pkg.name]
		if !slices.ContainsFunc(texts, hasTests) {
			advice := suggest(set.pkg.name, slices.Sorted(maps.Keys(packages)), "name a folder such as `engine` or `engine/wal`")
			d.report(set.pkg.line, "Tests", "there is no package %q with tests; %s", set.pkg.name, advice)
			continue
		}
		for _, test := range set.tests {
			if !hasTest(texts, test.name) {
				advice := d.adviseOnTest(packages, set.pkg.name, test.name)
				d.report(test.line, "Tests", "%s has no test %q; %s", set.pkg.name, test.name, advice)
			}
		}
	}
}

// adviseOnTest says what to do about a test that its package does not have.
func (d *description) adviseOnTest(packages map[string][][]byte, pkg, test string) string {
	for _, other := range slices.Sorted(maps.Keys(packages)) {
		if hasTest(packages[other], test) {
			return fmt.Sprintf("it is in %s, so put `%s` before it", other, other)
		}
	}

	var names []string
	for _, text := range packages[pkg] {
		names = append(names, testsOf(text)...)
	}
	advice := fmt.Sprintf("a new test goes in a _test.go file in %s/tests/%s", d.ownFolder(), pkg)
	return suggest(test, names, advice)
}

func testFilesByPackage(files chapters.Files) map[string][][]byte {
	packages := map[string][][]byte{}
	for _, name := range files.Names() {
		if chapters.IsTest(name) {
			pkg := path.Dir(name)
			packages[pkg] = append(packages[pkg], files[name])
		}
	}
	return packages
}

// hasTest parses only the files in which the name occurs, since parsing is slow.
func hasTest(texts [][]byte, name string) bool {
	return slices.ContainsFunc(texts, func(text []byte) bool {
		return bytes.Contains(text, []byte(name)) && slices.Contains(testsOf(text), name)
	})
}

func hasTests(text []byte) bool {
	return len(testsOf(text)) > 0
}

// testsOf finds no tests in a file that is not Go. checkOwnFiles reports such a file.
func testsOf(text []byte) []string {
	names, err := gotest.NamesIn(text)
	if err != nil {
		return nil
	}
	return names
}
