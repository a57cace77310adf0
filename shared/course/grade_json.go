package main

import (
	"encoding/json"
	"io"

	"example.com/terrace/shared/course/exercise"
)

// gradescopeResults is the content of Gradescope's results.json.
type gradescopeResults struct {
	Tests []gradescopeTest `json:"tests"`
}

// A gradescopeTest is the mark for one exercise of one workspace.
type gradescopeTest struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Output   string `json:"output"`
}

func printGradescope(out io.Writer, dirs []string, rows [][]exercise.Mark) error {
	var results gradescopeResults
	for i, marks := range rows {
		for _, mark := range marks {
			test := gradescopeTest{
				Name:     mark.Heading(),
				Score:    score(mark),
				MaxScore: 1,
				Output:   "solved",
			}
			if len(dirs) > 1 {
				test.Name = dirs[i] + ": " + test.Name
			}
			if !mark.Solved() {
				test.Output = mark.Failure.Reason + "\n" + mark.Failure.Output
			}
			results.Tests = append(results.Tests, test)
		}
	}

	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}
