// Package autograder makes the zip file that Gradescope takes as an autograder:
//
//	setup.sh         is run once, with a network, to build an image
//	run_autograder   is run in a new container of that image for each submission
//	course/          the course, from which setup.sh builds the tool
//	tests/           the private tests, if there are any
//
// Gradescope unpacks it into /autograder/source. The specification is at
// https://gradescope-autograders.readthedocs.io/en/latest/specs/.
package autograder

import (
	"maps"
	"time"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading"
)

// DefaultTimeout is shorter than that of a teacher's own grading. One endless loop may hang
// twenty tests, and by default Gradescope allows ten minutes on half a processor.
const DefaultTimeout = 5 * time.Second

// Files returns the files of an autograder that grades by some rules.
func Files(syllabus grading.Syllabus, rules grading.Rules) (chapters.Files, error) {
	files, err := scripts(syllabus.Version, rules)
	if err != nil {
		return nil, err
	}
	course, err := courseFiles(syllabus.Course)
	if err != nil {
		return nil, err
	}

	maps.Copy(files, course.Under("course"))
	for id, tests := range rules.Private {
		maps.Copy(files, tests.Under("tests/"+id))
	}
	return files, nil
}
