package script

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/require"
)

func bare(texts ...string) (words []Word) {
	for _, text := range texts {
		words = append(words, Word{Text: text})
	}
	return words
}

func TestLinesParseHoweverTheyAreTyped(t *testing.T) {
	get := Line{Label: "T1", Words: bare("GET", "a"), Want: bare("50")}
	for text, want := range map[string]Line{
		"T1: GET a → 50":                       get,
		"  t1 :GET\ta->  50  ":                 get,
		"T1:\u00a0GET\u00a0a→50":               get,
		"T1: GET a ->50 // why":                get,
		"T1: GET a → 50 (takes (a) lock) # so": get,
		"T1: GET a (takes a lock) → 50":        get,
		"   ":                                  {},
		"GET :a":                               {Words: bare("GET", ":a")},
		"# T1: GET a":                          {},
		"PUT user:7 http://x#y":                {Words: bare("PUT", "user:7", "http://x#y")},
		`PUT "a b" "#\x00"`:                    {Words: []Word{{Text: "PUT"}, {"a b", true}, {"#\x00", true}}},
		"GET a → Blocked → not found":          {Words: bare("GET", "a"), WantBlocked: true, Want: bare("not", "found")},
		`GET a → "blocked"`:                    {Words: bare("GET", "a"), Want: []Word{{"blocked", true}}},
		`SCAN → a=1 "b c"="2"`:                 {Words: bare("SCAN"), Want: bare("a=1", `"b c"=2`)},
	} {
		got, err := Parse(text)
		require.NoError(t, err, text)
		require.Empty(t, cmp.Diff(want, got, cmpopts.IgnoreFields(Line{}, "Comment")), text)
	}
}

func TestABadLineIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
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
	} {
		_, err := Parse(text)
		require.ErrorContains(t, err, cause)
	}
}

func TestQuotedTextReadsBackTheSame(t *testing.T) {
	for _, text := range []string{"", "a", "a b", "#a", "//", "(a)", "a->b", "→", "\x1b[2J", "\xff", "\u202e", `"`, "`", "“a”", "é", "Blocked", "a\u00a0b"} {
		line, err := Parse("GET " + Quote(text) + " → " + Quote(text))
		require.NoError(t, err, "%q", text)
		require.Equal(t, text, line.Words[1].Text)
		require.Equal(t, text, line.Want[0].Text)
		require.True(t, printable(Quote(text)), "%q must be safe to print", text)
	}
}

func TestAnyLineEndGivesTheSameLines(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for _, last := range []string{"", end} {
			text := "\uFEFFGET a" + end + end + "GET b" + last
			var got []string
			for line, err := range Lines(iotest.OneByteReader(strings.NewReader(text))) {
				require.NoError(t, err)
				got = append(got, line.String())
				require.Equal(t, len(got), line.Number)
			}
			require.Equal(t, []string{"GET a", "", "GET b"}, got, "%q", text)
		}
	}
}

func TestALineOverTheLimitIsRefused(t *testing.T) {
	var last error
	for _, err := range Lines(strings.NewReader(strings.Repeat("a", MaxLine+3))) {
		last = err
	}
	require.ErrorContains(t, last, "longer than 65 MiB")
}

func TestSumsAndConditions(t *testing.T) {
	lookup := func(name string) (string, error) {
		if value, ok := map[string]string{"x": "5", "a-b": "-2", "name": "Bob"}[name]; ok {
			return value, nil
		}
		return "", errors.New("unread " + name)
	}
	words := func(text string) []Word {
		line, err := Parse(text)
		require.NoError(t, err)
		return line.Words
	}
	for text, want := range map[string]string{"x+20": "25", "- x - 1": "-6", `x - "a-b"`: "7", "9223372036854775807 + 1": "9223372036854775808"} {
		got, err := Sum(words(text), lookup)
		require.NoError(t, err, text)
		require.Equal(t, want, got.String(), text)
	}
	for text, want := range map[string]bool{"x+x-10>=0": true, "x < 5": false, "x <= 5": true, "x != 5": false, "x = 5": true, "x > -1": true} {
		got, err := Condition(words(text), lookup)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for text, cause := range map[string]string{"x +": "not a sum", "x x": "not a sum", "y": "unread y", "name": "name is Bob"} {
		_, err := Sum(words(text), lookup)
		require.ErrorContains(t, err, cause, text)
	}
}
