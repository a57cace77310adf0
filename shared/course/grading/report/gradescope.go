package report

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"example.com/terrace/shared/course/grading"
)

// Gradescope is the content of Gradescope's results.json.
type Gradescope struct {
	Score            *float64         `json:"score,omitempty"` // If it is nil, the tests' scores are added up.
	Output           string           `json:"output,omitempty"`
	OutputFormat     string           `json:"output_format"`
	StdoutVisibility string           `json:"stdout_visibility"`
	Tests            []GradescopeTest `json:"tests"`
}

// GradescopeTest is the mark for one item of one submission.
type GradescopeTest struct {
	Name     string   `json:"name"`
	Score    *float64 `json:"score,omitempty"` // nil if it was not graded
	MaxScore float64  `json:"max_score"`
	Status   string   `json:"status"`
	Output   string   `json:"output"`
}

// ErrNoResults is for a submission whose score would be too low, and not by its own fault.
var ErrNoResults = errors.New("there are no results, since Gradescope would take what was not graded for a score of 0")

// PrintGradescope prints results.json. It has only what a student may read.
//
// The format has no way to say "not graded". So a single submission that was not graded in
// full gets results only if another upload would mend it. Otherwise the error is ErrNoResults.
func (b Batch) PrintGradescope(out io.Writer) error {
	// By default the output is taken for HTML, and it may quote the name of a student's file.
	results := Gradescope{OutputFormat: "text", StdoutVisibility: "hidden"}
	var notes strings.Builder
	if len(b.Results) == 1 && !b.Results[0].IsComplete() {
		only := b.Results[0]
		if !isBadUpload(only) {
			return ErrNoResults
		}
		results.Score = new(only.Total().Float())
		notes.WriteString(uploadAdvice(only))
	}

	for _, result := range b.Results {
		prefix := ""
		if len(b.Results) > 1 {
			prefix = result.Path + ": "
		}
		for _, note := range result.Notes {
			notes.WriteString(prefix + note + "\n")
		}
		for _, mark := range result.Marks {
			test := gradescopeTest(mark)
			test.Name = prefix + test.Name
			results.Tests = append(results.Tests, test)
		}
	}
	results.Output = notes.String()

	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}

func gradescopeTest(mark grading.Mark) GradescopeTest {
	test := GradescopeTest{Name: heading(mark.Item), MaxScore: mark.Points.Float(), Status: "failed"}
	if mark.IsExtra {
		test.MaxScore = 0
	}
	if mark.NotGraded != nil {
		test.Output = "Not graded: " + mark.NotGraded.Error()
		return test
	}

	test.Score = new(mark.Score.Float())
	test.Output = details(mark)
	if mark.IsSolved() {
		test.Status = "passed"
	}
	return test
}
