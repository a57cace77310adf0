package exercise

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

// ourExercises are those that come with the course. A teacher's own need less than these.
var ourExercises = strings.Fields(`
	1.3 1.4 1.6 1.7 1.9
	2.3 2.4 2.5 2.8
	3.3 3.4 3.5 3.6 3.9
	4.3 4.4 4.5 4.6 4.9
	5.2 5.3 5.5 5.6 5.9`)

func loadHere(t *testing.T) []Exercise {
	t.Helper()
	course, err := chapters.Here()
	require.NoError(t, err)
	all, err := Load(course)
	require.NoError(t, err)
	return all
}

func TestEveryExerciseCanBeDerivedFromItsChapter(t *testing.T) {
	all := loadHere(t)
	require.NoError(t, Faults(all))

	for _, e := range all {
		starter, err := e.Starter()
		require.NoError(t, err)
		solution, err := e.Solution()
		require.NoError(t, err)

		differs := slices.ContainsFunc(e.Files, func(name string) bool {
			return !bytes.Equal(starter[name], solution[name])
		})
		require.True(t, differs, "%s leaves nothing to do in the files that it names", e.ID)
	}
}

func TestOurExercisesHaveATimeTwoHintsAndTwoMistakes(t *testing.T) {
	all := loadHere(t)
	for _, id := range ourExercises {
		chosen, err := Select(all, id)
		require.NoError(t, err)
		e := chosen[0]
		mistakes, err := e.Mistakes()
		require.NoError(t, err)

		require.NotEmpty(t, e.Time, "the time of %s", id)
		require.GreaterOrEqual(t, len(e.Hints), 2, "the hints of %s", id)
		require.GreaterOrEqual(t, len(mistakes), 2, "the mistakes of %s", id)
		require.NotContains(t, e.handout(), e.Hints[0], "%s gives its hint away", id)
		require.NotContains(t, e.Text+e.Explanation, "```go", "%s has a listing that nothing keeps true to the code", id)
	}
}
