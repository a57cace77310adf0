package grading

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
)

// A versionGap is what comes of grading a workspace with another version of the course
// than the one that made it.
type versionGap struct {
	exists    bool
	theirs    string   // "" if the workspace records none
	hasMerged bool     // The student's code has been changed to fit.
	unseen    []string // the failed tests that the student did not have in this form
}

// updated returns a student's code with our changes to what was given, such as a new
// helper that a test calls. Code that cannot be merged is tested as it is.
func (gap *versionGap) updated(code, wasGiven, isGiven chapters.Files) chapters.Files {
	if len(wasGiven.ChangesTo(isGiven)) == 0 {
		return code
	}
	result, err := carry.Move{IsUpdate: true, Old: wasGiven, Next: isGiven}.Make(code)
	if err != nil {
		return code
	}
	gap.hasMerged = true
	return result.Files
}

var errOtherVersion = errors.New("the code does not compile with this version of the course, and was written for another; " +
	"grade it with that one, or run the command update on it and follow its advice")

// examine looks for the failures of a mark that may be due to the gap. It returns an
// error if the gap may have kept the tests from running at all.
func (gap *versionGap) examine(mark Mark, submitted, given chapters.Files) error {
	if !gap.exists {
		return nil
	}
	for _, outcome := range mark.Failed() {
		test := outcome.Test
		if test.IsPrivate {
			continue
		}
		if outcome.failedAs(gotest.DoesNotCompile) {
			if gap.hasMerged || isAboutATest(outcome.Failure) {
				return errOtherVersion
			}
			continue
		}
		if !gosource.SameCode(codeOf(test.Test, submitted), codeOf(test.Test, given)) {
			gap.unseen = append(gap.unseen, fmt.Sprintf("%s (%s)", test.Name, mark.ID))
		}
	}
	return nil
}

// codeOf returns a test's code, or "" if the files do not have it.
func codeOf(test gotest.Test, files chapters.Files) string {
	for _, name := range files.Names() {
		isCandidate := path.Dir(name) == test.Package && strings.Contains(string(files[name]), test.Name)
		if !isCandidate || !chapters.IsTest(name) {
			continue
		}
		file, _ := gosource.Parse(name, files[name])
		if d, isThere := file.Find(test.Name); isThere {
			return d.Code()
		}
	}
	return ""
}

// versionNotes tells of the gaps, if there are any.
func (g *grader) versionNotes(gaps ...versionGap) []string {
	var versions, unseen []string
	for _, gap := range gaps {
		if gap.exists && !slices.Contains(versions, gap.describe()) {
			versions = append(versions, gap.describe())
		}
		unseen = append(unseen, gap.unseen...)
	}
	if len(versions) == 0 {
		return nil
	}

	const note = "The workspace is from %s of the course, and was graded with version %s."
	notes := []string{fmt.Sprintf(note, strings.Join(versions, " and "), g.syllabus.Version)}
	if len(unseen) > 0 {
		const warning = "That may have cost marks. The workspace lacks these failed tests, or has them in another form: %s."
		notes = append(notes, fmt.Sprintf(warning, strings.Join(unseen, ", ")))
	}
	return notes
}

func (gap versionGap) describe() string {
	if gap.theirs == "" {
		return "an unrecorded version"
	}
	return fmt.Sprintf("version %.20s", gap.theirs)
}
