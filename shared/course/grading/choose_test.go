package grading

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading/submission"
)

// spelled returns an assignment in a form such as "3a=1 3.9+2", where + is extra credit.
func spelled(assignment Assignment) string {
	var words []string
	for _, it := range assignment {
		sign := "="
		if it.IsExtra {
			sign = "+"
		}
		words = append(words, fmt.Sprintf("%s%s%v", it.ID, sign, it.Points))
	}
	return strings.Join(words, " ")
}

func TestListsAndRangesSayWhatCounts(t *testing.T) {
	for want, choices := range map[string][]Choice{
		"3a=1 3b=1 3c=1 3.4=1": {
			{On: []string{"3a-3c,3.4"}},
			{On: []string{"3.4", "3c", "3a-3b"}},
			{On: []string{" 3A – 3C , ex3.4 ,"}},
			{On: []string{"3a-3c 3.4", "3b"}},
		},
		"2c=2 3a=0.25 3b=2": {
			{On: []string{"2c-3b=2,3a=0.25"}},
			{On: []string{"3a = 0.25", "2c=2,3b=2", "2c-3b"}},
		},
		"1.7=1 2.3=1": {{On: []string{"1.7-2.3"}}},
		"2.5=1 2.8=1": {{On: []string{"2.5-2.8"}}, {On: []string{"2.8,2.5"}}},
		"2.5=1 2.8+3": {{On: []string{"2.5"}, Extra: []string{"2.8=3"}}},
	} {
		for _, choice := range choices {
			assignment, err := syllabus(t).Choose(choice)
			require.NoError(t, err, "%q", choice.On)
			require.Equal(t, want, spelled(assignment), "%q", choice.On)
		}
	}
}

func TestExtraCreditIsNotPartOfWhatATotalIsOutOf(t *testing.T) {
	assignment, err := syllabus(t).Choose(Choice{On: []string{"2.3-2.4=1.5"}, Extra: []string{"2.8=5"}})
	require.NoError(t, err)
	require.Equal(t, 3*OnePoint, assignment.OutOf())
}

func TestAMistakeInAListIsNamed(t *testing.T) {
	for list, want := range map[string]string{
		"3z":       `no step or exercise "3z"`,
		"3a-f":     `no step or exercise "f"`,
		"3a-":      `no step or exercise ""`,
		"3f-3a":    "write 3a-3f",
		"3a-3.4":   "either steps or exercises",
		"3a=two":   "not a number of points",
		"3a=-1":    "not a number of points",
		"3a=0.125": "not a number of points",
		"3a=1,5":   "full stop",
		",":        "names nothing",
		"3":        "write 3a-3m, or 3.3-",
	} {
		_, err := syllabus(t).Choose(Choice{On: []string{list}})
		require.ErrorContains(t, err, want, list)
	}
}

func TestWhatIsLeftOpenIsTakenFromTheClass(t *testing.T) {
	hunter := solvedExercise(t, "2.3").With(solvedExercise(t, "2.8"))
	builder := trackWorkspace(t, "1b", item(t, "1b").Step.After.Files)
	choose := func(on []string, class ...chapters.Files) string {
		var submissions []submission.Submission
		for _, files := range class {
			submissions = append(submissions, handIn(t, files))
		}
		assignment, err := syllabus(t).Choose(Choice{On: on, Class: func() ClassSummary {
			return SummaryOf(submissions)
		}})
		if err != nil {
			return err.Error()
		}
		return spelled(assignment)
	}

	require.Equal(t, "2.3=1 2.4=1 2.5=1", choose([]string{"2"}, hunter), "a part leaves its extension out")
	require.Equal(t, "2a=3 2b=3 2c=3", choose([]string{"part2=3"}, builder, builder, hunter))
	require.Equal(t, "2.3=1", choose(nil, hunter, nil))
	require.Equal(t, "2.8=1", choose(nil, solvedExercise(t, "2.8")), "there is nothing but an extension")
	require.Equal(t, "1a=1 1b=1 2.3=1", choose(nil, builder, hunter))
	keen := trackWorkspace(t, "1d", item(t, "1d").Step.After.Files)
	require.Equal(t, "1a=1 1b=1", choose(nil, builder, keen, builder), "one student does not set work for all")
	require.Contains(t, choose(nil, nil), "there is nothing to grade")
}

func TestPartialCreditBeginsAboveTheStarterAndIsRoundedDown(t *testing.T) {
	const points = 2 * OnePoint
	require.Equal(t, "2", points.partOf(10, 4, 10).String())
	require.Equal(t, "1", points.partOf(7, 4, 10).String())
	require.Equal(t, "0", points.partOf(4, 4, 10).String())
	require.Equal(t, "0", points.partOf(1, 4, 10).String())
	require.Equal(t, "0", points.partOf(9, 10, 10).String())
	require.Equal(t, "1.99", points.partOf(999, 0, 1000).String())
}
