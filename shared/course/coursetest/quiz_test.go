package coursetest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPracticeSheetShowsTheCommandThatRepeatsItAndHidesItsAnswers(t *testing.T) {
	printedCommand := regexp.MustCompile(`(?m)^ +go run \. (quiz --seed \d+)$`)
	for part := 1; part <= lastPart; part++ {
		sheet := succeed(t, part, "", "quiz", "--seed", "010")
		require.Contains(t, sheet, "practice sheet, seed 10\n")
		require.NotRegexp(t, `→ [^_]`, sheet, "a blank must follow each arrow")

		command := strings.Fields(printedCommand.FindStringSubmatch(sheet)[1])
		require.Equal(t, sheet, succeed(t, part, "", command...))

		answers := succeed(t, part, "", append(command, "--answers")...)
		require.NotRegexp(t, `___|→ error|: not there|→ \n`, answers, "each blank must get a real answer")
		require.Contains(t, answers, "The working:")
	}
}

func TestAChapterLeavesClassSetsToTheCourseTool(t *testing.T) {
	require.Contains(t, fail(t, 1, "", "quiz", "--class", "60"), "go run ./shared/course quiz")
}
