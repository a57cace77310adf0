package script

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

func mustParse(t *testing.T, text string) Line {
	t.Helper()
	line, err := Parse(text)
	require.NoError(t, err, "%q must parse", text)
	return line
}

func quotedWord(text string) Word {
	return Word{Text: text, Quoted: true}
}

func TestALineParsesHoweverItIsTyped(t *testing.T) {
	spellings := []string{
		"T1: GET a → 50",
		"  t1 :GET\ta->  50  ",
		"T1:\u00a0GET\u00a0a→50",
		"T1: GET a ->50 // why",
		"T1: GET a → 50 (takes (a) lock) # so",
		"T1: GET a (takes a lock) → 50",
	}
	for _, text := range spellings {
		line := mustParse(t, text)
		require.Equal(t, "T1", line.Label, "the label of %q", text)
		require.Equal(t, Keywords("GET", "a"), line.Words, "the words of %q", text)
		require.Equal(t, Expectation{Result: Keywords("50")}, line.Want, "the expectation of %q", text)
	}
}

func TestPunctuationInsideAnArgumentIsPartOfIt(t *testing.T) {
	words := map[string][]Word{
		"GET :a":                Keywords("GET", ":a"),
		"PUT user:7 http://x#y": Keywords("PUT", "user:7", "http://x#y"),
		`PUT "a b" "#\x00"`:     {{Text: "PUT"}, quotedWord("a b"), quotedWord("#\x00")},
	}
	for text, want := range words {
		require.Equal(t, Line{Words: want}, mustParse(t, text), "the line %q", text)
	}
}

func TestArrowsSayWhetherACommandWaitsAndWhatItAnswers(t *testing.T) {
	expectations := map[string]Expectation{
		"GET a":                       {},
		"GET a → Blocked → not found": {Blocked: true, Result: Keywords("not", "found")},
		"GET a → not blocked → 1":     {NotBlocked: true, Result: Keywords("1")},
		`GET a → "blocked"`:           {Result: []Word{quotedWord("blocked")}},
		`SCAN → a=1 "b c"="2"`:        {Result: Keywords("a=1", `"b c"=2`)},
	}
	for text, want := range expectations {
		require.Equal(t, want, mustParse(t, text).Want, "the expectation of %q", text)
	}
}

func TestBlanksCommentsAndDescriptionsOfAnAnomalyAreNotCommands(t *testing.T) {
	for _, text := range []string{"   ", "# T1: GET a", "RULE nothing is lost", "  on engine → 1"} {
		require.False(t, mustParse(t, text).IsCommand(), "%q must not be run", text)
	}
	for _, text := range []string{"GET rule", "ON: GET a"} {
		require.True(t, mustParse(t, text).IsCommand(), "%q must be run", text)
	}
}

func TestABadLineIsRefusedWithItsCause(t *testing.T) {
	causes := map[string]string{
		`PUT a "b`:                       "never closes",
		`PUT a "b\"`:                     "never closes",
		`PUT a "c:\docs"`:                "bad escape",
		`PUT a "b"c`:                     "touches a closing quote",
		`PUT a “b c”`:                    "curly quotes",
		"GET a (oops":                    "never closes",
		"PUT (a) b":                      "words follow the remark",
		"PUT k a->b":                     "spaces around the arrow",
		"GET a →":                        "nothing follows the arrow",
		"GET a → 1 → 2":                  "second arrow",
		"T1:":                            "command is missing",
		"\xff\xfeG\x00E\x00T\x00":        "UTF-8",
		strings.Repeat("a ", maxWords+1): "more than 10000 words",
	}
	for text, cause := range causes {
		_, err := Parse(text)
		require.ErrorContains(t, err, cause, "the line %s", Brief(text))
	}
}

func TestQuotedTextReadsBackTheSame(t *testing.T) {
	texts := []string{
		"", "a", "a b", "#a", "//", "(a)", "a->b", "→", "\x1b[2J", "\xff",
		"\u202e", `"`, "`", "“a”", "é", "Blocked", "a\u00a0b",
	}
	for _, text := range texts {
		quoted := Quote(text)
		require.True(t, printable(quoted), "%q must be safe to print", quoted)

		line := mustParse(t, "GET "+quoted+" → "+quoted)
		require.Equal(t, text, line.Words[1].Text, "as an argument")
		require.Equal(t, text, line.Want.Result[0].Text, "as an expected result")
	}
}

// readByteByByte returns the lines of a script that arrives in the smallest pieces.
func readByteByByte(t *testing.T, text string) []string {
	t.Helper()
	reader := iotest.OneByteReader(strings.NewReader(text))

	var lines []string
	for line, err := range Lines(reader) {
		require.NoError(t, err)
		lines = append(lines, line.String())
		require.Equal(t, len(lines), line.Number, "lines are numbered from 1")
	}
	return lines
}

func TestAnyLineEndGivesTheSameLines(t *testing.T) {
	want := []string{"GET a", "", "GET b"}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := byteOrderMark + strings.Join(want, end)
		require.Equal(t, want, readByteByByte(t, text), "with %q between the lines", end)
		require.Equal(t, want, readByteByByte(t, text+end), "with %q after each line", end)
	}
}

func TestALineOverTheLimitIsRefused(t *testing.T) {
	text := strings.Repeat("a", MaxLine+3)

	var lastErr error
	for _, err := range Lines(strings.NewReader(text)) {
		lastErr = err
	}
	require.ErrorContains(t, lastErr, "longer than 65 MiB")
}
