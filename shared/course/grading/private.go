package grading

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/track"
)

// PrivateTests is the tests that a teacher never hands out, by the ID of their item. The
// files of each have names such as "engine/block/hidden_test.go".
type PrivateTests map[string]chapters.Files

// ReadPrivateTests reads a folder that has a folder for each item, such as 3a or 3.4. It
// passes over the items that do not count, so one folder can serve a whole term.
func (s Syllabus) ReadPrivateTests(dir string, assignment Assignment) (PrivateTests, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}

	private := PrivateTests{}
	for _, entry := range entries {
		id := strings.TrimPrefix(strings.ToLower(entry.Name()), "ex")
		folder := filepath.Join(dir, entry.Name())
		switch {
		case assignment.index(id) >= 0 && private[id] != nil:
			return nil, fmt.Errorf("%s has two folders for %s", dir, id)
		case assignment.index(id) >= 0:
			private[id], err = readPrivateFolder(folder, assignment[assignment.index(id)])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", folder, err)
			}
		case s.items.index(id) < 0 && mayHoldTests(entry):
			return nil, fmt.Errorf("%s is not named after a step or an exercise; %s", folder, privateLayout)
		}
	}
	if len(private) == 0 {
		return nil, fmt.Errorf("%s has no tests for anything that counts; %s", dir, privateLayout)
	}
	return private, nil
}

const privateLayout = "a private test's place is such as 3a/engine/block/hidden_test.go"

// mayHoldTests is false of what may lie beside the tests, such as .git or a README.
func mayHoldTests(entry fs.DirEntry) bool {
	isHidden := strings.HasPrefix(entry.Name(), ".")
	return !isHidden && (entry.IsDir() || strings.HasSuffix(entry.Name(), ".go"))
}

func readPrivateFolder(folder string, it Item) (chapters.Files, error) {
	files, err := chapters.ReadFiles(folder, ".")
	if err != nil {
		return nil, err
	}
	place, _, err := publicTests(it, it.Step)
	if err != nil {
		return nil, err
	}

	known := slices.Concat(place.given.Names(), place.ours.Names())
	for _, name := range files.Names() {
		isInAPackage := slices.ContainsFunc(known, func(other string) bool {
			return path.Dir(other) == path.Dir(name)
		})
		switch {
		case slices.Contains(known, name):
			return nil, fmt.Errorf("%s has a file %s already; give yours another name", it.Name(), name)
		case chapters.IsSource(name):
			return nil, fmt.Errorf("%s is no test; end its name in _test.go", name)
		case chapters.IsTest(name) && (!isInAPackage || path.Dir(name) == "."):
			return nil, fmt.Errorf("%s is in no package of %s; %s", name, it.Name(), privateLayout)
		}
	}

	tests, err := testsIn(files)
	if err == nil && len(tests) == 0 {
		return nil, fmt.Errorf("it has no test; %s", privateLayout)
	}
	return files, err
}

func testsIn(files chapters.Files) ([]gotest.Test, error) {
	var tests []gotest.Test
	for _, file := range files.Names() {
		if !chapters.IsTest(file) {
			continue
		}
		names, err := gotest.NamesIn(files[file])
		if err != nil {
			return nil, fmt.Errorf("%s:%w", file, err)
		}
		for _, name := range names {
			tests = append(tests, gotest.Test{Package: path.Dir(file), Name: name})
		}
	}
	return tests, nil
}

// engineImport matches the start of the import of an engine's package. A teacher may
// have written a test in a workspace of either kind, or in a chapter.
var engineImport = regexp.MustCompile(
	`"(` + regexp.QuoteMeta(track.LearnersModule) + `|` + regexp.QuoteMeta(chapters.Module) + `/(part|ex)\d[^/"]*)/`)

// privateSuite returns the private tests that our solution passes in a setting, and
// what became of the others.
func (g *grader) privateSuite(ctx context.Context, place setting, files chapters.Files) (*suite, []Outcome, error) {
	tests, err := testsIn(files)
	if err != nil {
		return nil, nil, err
	}
	place.given = place.given.With(nil)
	for name, text := range files {
		if chapters.IsTest(name) {
			text = engineImport.ReplaceAllLiteral(text, []byte(`"`+place.importPrefix))
		}
		place.given[name] = text
	}

	s := g.newSuite(place, tests, true)
	control, err := s.control()
	if err != nil {
		return nil, nil, err
	}
	var passing []Test
	var leftOut []Outcome
	for _, test := range s.tests {
		ours, err := control.run(ctx, test.Test, ourLimits)
		if ours.failure != nil {
			// It would be left out for the whole class, so it must not have failed by chance.
			ours, err = control.run(ctx, test.Test, ourLimits)
		}
		if err != nil {
			return nil, nil, err
		}
		if ours.failure == nil {
			passing = append(passing, test)
		} else {
			leftOut = append(leftOut, Outcome{Test: test, Failure: ours.failure})
		}
	}
	s.tests = passing
	return s, leftOut, nil
}

// checkPrivateCompile returns an error if only private tests do not compile. The student
// cannot have known of them, and may only have a helper with the name of one of theirs.
func checkPrivateCompile(outcomes []Outcome) error {
	// The public tests come first.
	for _, outcome := range outcomes {
		if !outcome.failedAs(gotest.DoesNotCompile) {
			continue
		}
		if outcome.Test.IsPrivate && isAboutATest(outcome.Failure) {
			return fmt.Errorf("the private test %s does not compile with this code", outcome.Test.Name)
		}
		return nil
	}
	return nil
}

func isAboutATest(failure *gotest.Failure) bool {
	return strings.Contains(failure.Output, "_test.go:")
}
