package report

import (
	"encoding/json"
	"io"
	"strings"

	"example.com/terrace/shared/course/grading"
)

// Gradescope is the content of Gradescope's results.json.
type Gradescope struct {
	Output string           `json:"output,omitempty"`
	Tests  []GradescopeTest `json:"tests"`
}

// GradescopeTest is the mark for one item of one submission.
type GradescopeTest struct {
	Name     string   `json:"name"`
	Score    *float64 `json:"score,omitempty"` // nil if it was not graded
	MaxScore float64  `json:"max_score"`
	Status   string   `json:"status"`
	Output   string   `json:"output"`
}

// PrintGradescope prints results.json. It has only what a student may read.
func (b Batch) PrintGradescope(out io.Writer) error {
	var results Gradescope
	var notes strings.Builder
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
