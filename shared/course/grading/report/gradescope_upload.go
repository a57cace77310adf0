package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
)

// isBadUpload reports whether all that was not graded is due to what the student handed in.
func isBadUpload(result grading.Result) bool {
	work, err := result.Read()
	if err != nil {
		_, isFromTheSystem := errors.AsType[syscall.Errno](err)
		return !isFromTheSystem
	}
	return !slices.ContainsFunc(result.Marks, func(mark grading.Mark) bool {
		isWrongWork := errors.Is(mark.NotGraded, grading.ErrWrongWork)
		return mark.NotGraded != nil && !isWrongWork && isFitFor(work, mark.Item)
	})
}

// isFitFor reports whether some work has the kind of workspace that an item needs, with
// records that can be read.
func isFitFor(work submission.Work, it grading.Item) bool {
	if it.Step != nil {
		_, err := workspace.ReadRecord(work.Track)
		return err == nil
	}
	_, err := exercise.ReadRecord(work.Exercises[it.ID])
	return err == nil && len(work.Exercises) > 0
}

// uploadAdvice tells a student what is wrong with their upload, and what to hand in.
func uploadAdvice(result grading.Result) string {
	hasSteps := false
	var folders []string
	for _, mark := range result.Marks {
		if mark.Step != nil {
			hasSteps = true
		} else {
			folders = append(folders, mark.Exercise.Folder())
		}
	}

	var wanted []string
	if hasSteps {
		wanted = append(wanted, "your whole workspace: the folder that has go.mod, engine and _course in it")
	}
	if len(folders) > 0 {
		wanted = append(wanted, "the whole folder of each exercise that you did: "+strings.Join(folders, ", "))
	}

	var out strings.Builder
	fmt.Fprintln(&out, "This upload could not be graded in full. Please submit again.")
	printSection(&out, "Upload one zip file, with one copy of:", wanted)
	printSection(&out, "Not graded:", faultsOf(result))
	fmt.Fprintln(&out)
	return out.String()
}
