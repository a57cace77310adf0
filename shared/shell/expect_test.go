package shell

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/shell/script"
)

func check(t *testing.T, text string, event Event) error {
	t.Helper()
	line, err := script.Parse(text)
	require.NoError(t, err)
	return event.Check(line.Want)
}

func TestAnExpectationIsMetByItsOwnAnswerAndNoOther(t *testing.T) {
	answers := map[string]Result{
		"GET a → 70":          Found([]byte("70")),
		`GET a → "not found"`: Found([]byte("not found")),
		"GET a → not found":   {Kind: NotFound},
		"PUT a 1 → OK":        {Kind: OK},
		"PUT a 1 → error":     Refuse("no space"),
		"PUT a 1 → skipped":   {Kind: Skipped},
		"PUT a 1 → conflict":  {Kind: Conflict},
		"SCAN → a=1 b=2":      Scanned(Row{Key: "a", Value: "1"}, Row{Key: "b", Value: "2"}),
		"SCAN → a=1":          Scanned(Row{Key: "a", Value: "1"}),
		"MISS → < 0.03":       Found([]byte("0.029")),
		"DISK → > 70":         Found([]byte("71")),
		"PUT a 1 → for ever":  {Kind: Blocked},
	}
	for text := range answers {
		for other, answer := range answers {
			err := check(t, text, Event{Result: answer})
			if other == text {
				require.NoError(t, err, text)
			} else {
				require.Error(t, err, "%s must not be met by %v", text, answer)
			}
		}
	}
}

func TestAnUnmetExpectationSaysWhatWasExpectedAndWhatCame(t *testing.T) {
	atOnce := Event{Result: Found([]byte("70"))}
	afterWaiting := Event{Result: atOnce.Result, Resumed: true}
	aborted := Event{Result: Result{Kind: Conflict, Remark: "T1 is in the way"}}

	require.EqualError(t, check(t, "GET a → 50", atOnce), "expected 50, got 70")
	require.EqualError(t, check(t, "GET a → < 70", atOnce), "expected < 70, got 70")
	require.EqualError(t, check(t, "GET a → blocked → 70", atOnce), "expected blocked, got 70")
	require.NoError(t, check(t, "GET a → not blocked", atOnce))
	require.EqualError(t, check(t, "GET a → not blocked", afterWaiting),
		"expected not blocked, got blocked and then 70")
	require.EqualError(t, check(t, "GET a → deadlock", aborted),
		"expected deadlock, got conflict (T1 is in the way)")
}
