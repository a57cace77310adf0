package track

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
)

// findTests collects the step's own tests, in the order of the plan.
func (s *Step) findTests(p plan) error {
	oldCode, err := testCodeIn(s.After.Files.ChangesTo(s.Before.Files))
	if err != nil {
		return err
	}

	for _, line := range append(slices.Clone(p), planLine{}) {
		if line.verb == test {
			s.addNamedTests(line)
			continue
		}
		for _, name := range s.After.Files.Names() {
			// The empty line at the end stands for all the files that are left.
			if !chapters.IsTest(name) || (line.path != "" && !line.covers(name)) {
				continue
			}
			if err := s.addTestsIn(name, oldCode); err != nil {
				return err
			}
		}
	}

	if len(s.Tests) == 0 {
		s.addFault(errors.New("it has no test of its own"))
	}
	return nil
}

// addTestsIn adds those tests of a file that are new or have changed.
func (s *Step) addTestsIn(name string, oldCode map[gotest.Test]string) error {
	allCount := s.IsLast && isOutsideEngine(name)
	if !allCount && bytes.Equal(s.Before.Files[name], s.After.Files[name]) {
		return nil
	}

	tests, code, err := testsIn(name, s.After.Files[name])
	if err != nil {
		return err
	}
	for _, t := range tests {
		if allCount || !gosource.SameCode(oldCode[t], code[t]) {
			s.addTest(t)
		}
	}
	return nil
}

func (s *Step) addNamedTests(line planLine) {
	for _, name := range line.names {
		t := gotest.Test{Package: strings.TrimSuffix(line.path, "/"), Name: name}
		if s.After.hasTest(t) {
			s.addTest(t)
		} else {
			s.addFault(fmt.Errorf("plan.txt:%d: %s has no %s at this step", line.number, t.Package, t.Name))
		}
	}
}

func (s *Step) addTest(t gotest.Test) {
	if !slices.Contains(s.Tests, t) {
		s.Tests = append(s.Tests, t)
	}
}

// testsIn returns a file's tests in order, and the code of each.
func testsIn(name string, text []byte) ([]gotest.Test, map[gotest.Test]string, error) {
	file, err := gosource.Parse(name, text)
	if err != nil {
		return nil, nil, err
	}
	names, err := gotest.NamesIn(text)
	if err != nil {
		return nil, nil, err
	}

	var tests []gotest.Test
	code := map[gotest.Test]string{}
	for _, testName := range names {
		t := gotest.Test{Package: path.Dir(name), Name: testName}
		d, _ := file.Find(testName)
		tests = append(tests, t)
		code[t] = d.Code()
	}
	return tests, code, nil
}

// testCodeIn returns the code of each test in some files.
func testCodeIn(files chapters.Files) (map[gotest.Test]string, error) {
	all := map[gotest.Test]string{}
	for name, text := range files {
		if !chapters.IsTest(name) || text == nil {
			continue
		}
		tests, code, err := testsIn(name, text)
		if err != nil {
			return nil, err
		}
		for _, t := range tests {
			all[t] = code[t]
		}
	}
	return all, nil
}

func (stage Stage) hasTest(t gotest.Test) bool {
	return stage.testNames()[t]
}

// testNames returns the functions of the stage's test files.
func (stage Stage) testNames() map[gotest.Test]bool {
	names := map[gotest.Test]bool{}
	for name, text := range stage.Files {
		if !chapters.IsTest(name) {
			continue
		}
		for line := range bytes.Lines(text) {
			if rest, isFunc := bytes.CutPrefix(line, []byte("func ")); isFunc {
				funcName, _, _ := bytes.Cut(rest, []byte("("))
				names[gotest.Test{Package: path.Dir(name), Name: string(funcName)}] = true
			}
		}
	}
	return names
}

// testsLeftIn returns the tests of t's steps that the step after them still
// has, and does not count as its own. The earliest come first.
func (t Track) testsLeftIn(next *Step) []gotest.Test {
	left := next.After.testNames()
	for _, own := range next.Tests {
		delete(left, own)
	}

	var tests []gotest.Test
	for _, step := range t {
		for _, earlier := range step.Tests {
			if left[earlier] {
				tests = append(tests, earlier)
				delete(left, earlier)
			}
		}
	}
	return tests
}
