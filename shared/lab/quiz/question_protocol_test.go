package quiz_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/quiz"
)

var initialValues = regexp.MustCompile(`a=(\d+) b=(\d+)`)

func TestEachRunHasOneWaitOrConflictAndAsManyFreshReadsAsTheOthers(t *testing.T) {
	freshReads := map[string]int{
		"No-wait two-phase locking":    1,
		"Two-phase locking that waits": 2,
		"Read committed":               1,
		"Optimistic transactions":      1,
		"Snapshot isolation":           1,
	}
	trouble := regexp.MustCompile(`(?m)^(?:… )?(T.*) → (?:conflict|deadlock|blocked +\(waits for)`)
	for title, want := range freshReads {
		for _, q := range titled(t, title) {
			working := strings.Join(q.Working, "\n")
			troubles := trouble.FindAllStringSubmatch(working, -1)
			require.Len(t, troubles, 1, working)
			require.Contains(t, q.Given, q.Blanks[0].Answer+"  "+troubles[0][1])
			require.Equal(t, want, countFreshReads(q), working)
			require.Equal(t, serialOrdersOnPaper(q), []string{q.Blanks[5].Answer}, working)
		}
	}
}

// A step is a line of a question, with the key's answer if it is a read.
type step struct {
	txn    string
	words  []string
	result string
}

func stepsOf(q quiz.Question) []step {
	var steps []step
	for _, line := range q.Given {
		fields := strings.Fields(line)
		s := step{txn: strings.TrimSuffix(fields[1], ":"), words: fields[2:]}
		for _, blank := range q.Blanks {
			if blank.Asks == "Result of step "+fields[0] {
				s.result = blank.Answer
			}
		}
		steps = append(steps, s)
	}
	return steps
}

func countFreshReads(q quiz.Question) int {
	steps := stepsOf(q)
	count := 0
	for _, read := range steps {
		isFresh := slices.ContainsFunc(steps, func(put step) bool {
			return put.words[0] == "PUT" && put.txn != read.txn && strings.Contains(read.result, put.words[2])
		})
		if isFresh {
			count++
		}
	}
	return count
}

// serialOrdersOnPaper tries every order of the transactions that commit, as the prompt says to.
func serialOrdersOnPaper(q quiz.Question) []string {
	committed := map[string]bool{}
	for _, line := range q.Working {
		if start, ok := strings.CutSuffix(line, ": COMMIT → ok"); ok {
			committed[strings.TrimPrefix(start, "… ")] = true
		}
	}

	fitting := map[string]bool{}
	for _, all := range []string{"T1 T2 T3", "T1 T3 T2", "T2 T1 T3", "T2 T3 T1", "T3 T1 T2", "T3 T2 T1"} {
		order := slices.DeleteFunc(strings.Fields(all), func(txn string) bool {
			return !committed[txn]
		})
		if givesTheSameInTurn(q, order) {
			fitting[strings.Join(order, ", ")] = true
		}
	}
	if len(fitting) == 0 {
		return []string{"none"}
	}
	return slices.Sorted(maps.Keys(fitting))
}

func givesTheSameInTurn(q quiz.Question, order []string) bool {
	initial := initialValues.FindStringSubmatch(q.Prompt)
	values := map[string]string{"a": initial[1], "b": initial[2]}
	scan := func() string {
		return fmt.Sprintf("a=%s b=%s", values["a"], values["b"])
	}

	for _, txn := range order {
		for _, s := range stepsOf(q) {
			switch {
			case s.txn != txn:
				continue
			case s.words[0] == "PUT":
				values[s.words[1]] = s.words[2]
			case s.words[0] == "GET" && s.result != values[s.words[1]]:
				return false
			case s.words[0] == "SCAN" && s.result != scan():
				return false
			}
		}
	}
	return scan() == q.Blanks[4].Answer
}
