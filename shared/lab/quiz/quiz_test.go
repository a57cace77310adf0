package quiz_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/shared/draw"
	"example.com/terrace/shared/lab/quiz"
	"example.com/terrace/shared/testkit/programs"
)

const (
	setSeed   = 1234567890123456789
	classSize = 40
)

func makerOf(part int) quiz.Maker {
	c := programs.ByPart[part]
	return quiz.Maker{Part: part, Open: c.Open, Lab: c.Lab, Width: draw.DefaultWidth}
}

// makeSets makes a set of each part, once for all tests.
var makeSets = sync.OnceValues(func() ([]quiz.Set, error) {
	sets := make([]quiz.Set, len(programs.ByPart))
	var group errgroup.Group
	for i := range sets {
		group.Go(func() (err error) {
			sets[i], err = makerOf(i+1).Set(setSeed, classSize)
			return err
		})
	}
	return sets, group.Wait()
})

func allSets(t *testing.T) []quiz.Set {
	t.Helper()
	sets, err := makeSets()
	require.NoError(t, err)
	return sets
}

// column returns one question of each sheet.
func column(set quiz.Set, index int) []quiz.Question {
	var questions []quiz.Question
	for _, sheet := range set.Sheets {
		questions = append(questions, sheet.Questions[index])
	}
	return questions
}

// titled returns the questions of that title, from every part.
func titled(t *testing.T, title string) []quiz.Question {
	t.Helper()
	var questions []quiz.Question
	for _, set := range allSets(t) {
		for i, first := range set.Sheets[0].Questions {
			if first.Title == title {
				questions = append(questions, column(set, i)...)
			}
		}
	}
	require.NotEmpty(t, questions, "no sheet has a question called %q", title)
	return questions
}

func answersOf(q quiz.Question) []string {
	var answers []string
	for _, blank := range q.Blanks {
		answers = append(answers, blank.Answer)
	}
	return answers
}

func scriptOf(q quiz.Question) string {
	return strings.Join(q.Given, "\n")
}

func TestEverySheetOfASetHasTheSameCommandsAndPointsInOtherQuestions(t *testing.T) {
	for _, set := range allSets(t) {
		for i, first := range set.Sheets[0].Questions {
			seen := map[string]bool{}
			for _, q := range column(set, i) {
				require.Equal(t, first.Points(), q.Points())
				require.Len(t, q.Given, len(first.Given))
				for _, word := range []string{"PUT", "DELETE", "GET", "SCAN", "COMMIT", "CRASH", "DURING", "("} {
					require.Equal(t, strings.Count(scriptOf(first), word), strings.Count(scriptOf(q), word),
						"%s comes more or less often than on sheet 1:\n%s", word, scriptOf(q))
				}
				seen[scriptOf(q)] = true
			}
			require.Len(t, seen, classSize, "part %d repeats its question %d", set.Part, i+1)
		}
	}
}

func TestTheBestFixedGuessEarnsLessThanHalfOfAnyQuestion(t *testing.T) {
	for _, set := range allSets(t) {
		for i, first := range set.Sheets[0].Questions {
			hits := 0
			for blank := range first.Blanks {
				times := map[string]int{}
				for _, q := range column(set, i) {
					times[q.Blanks[blank].Answer]++
				}
				commonest := slices.Max(slices.Collect(maps.Values(times)))
				require.Less(t, commonest, classSize*3/4, "part %d, %s %s", set.Part, first.Title, quiz.Letter(blank))
				hits += commonest
			}
			require.Less(t, hits, classSize*len(first.Blanks)/2, "part %d, %s", set.Part, first.Title)
		}
	}
}

func TestASmallerSetOfTheSameSeedIsTheStartOfALargerOne(t *testing.T) {
	for _, set := range allSets(t) {
		smaller, err := makerOf(set.Part).Set(setSeed, 2)
		require.NoError(t, err)
		require.Equal(t, set.Sheets[:2], smaller.Sheets)
	}
}

func TestNoPracticeSeedThatASheetSuggestsGivesItsQuestions(t *testing.T) {
	sheets := allSets(t)[0].Sheets[:3]
	for _, sheet := range sheets {
		number := uint64(sheet.Number)
		for _, seed := range []uint64{number, setSeed, setSeed + number} {
			practice, err := makerOf(1).Practice(seed)
			require.NoError(t, err)
			require.NotEqual(t, sheet.Questions[0].Given, practice.Sheet.Questions[0].Given)
		}
	}
}

func TestANewSetHasASeedOfItsOwnThatItsKeyCanGiveBack(t *testing.T) {
	seen := map[uint64]bool{}
	for range 100 {
		seed := quiz.NewSetSeed()
		require.NoError(t, quiz.CheckSet(seed, quiz.MaxSheets))
		require.Len(t, fmt.Sprint(seed), 19)
		seen[seed] = true
	}
	require.Len(t, seen, 100)
}

func TestAnEngineWithoutLocksGetsAMessageAndNoSheet(t *testing.T) {
	// The weakest protocol has no isolation at all, so no step ever ends in a conflict.
	maker := makerOf(4)
	maker.Lab.Protocols = slices.Clone(maker.Lab.Protocols)
	weakest := maker.Lab.Protocols[0]
	for i := range maker.Lab.Protocols {
		maker.Lab.Protocols[i].Open = weakest.Open
	}
	_, err := maker.Practice(1)
	require.ErrorContains(t, err, "question 2: the engine answered none")
}

// A teacher reprints a set from its seed, perhaps after an update. If this test fails, old
// seeds give other sheets. That is a break, which needs a line in the changelog.
func TestASeedGivesTheSheetsThatItAlwaysGave(t *testing.T) {
	digest := sha256.New()
	for _, set := range allSets(t) {
		for _, sheet := range set.Sheets {
			for _, q := range sheet.Questions {
				fmt.Fprintln(digest, q.Given, answersOf(q))
			}
		}
	}
	require.Equal(t, "e8dadd15a70f5cc3", fmt.Sprintf("%x", digest.Sum(nil)[:8]))
}
