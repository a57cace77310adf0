package script

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzLine(f *testing.F) {
	for _, seed := range []string{`T1: PUT "a b" 1 → blocked → ok (why) // more`, "SCAN -> a=1 \"b\"=2\r\nx + 1 >= -y", "GET `a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fuzztest.Frugal(t, len(text), func() {
			for line, err := range Lines(strings.NewReader(text)) {
				require.True(t, err == nil || printable(err.Error()), "a message must be safe to print")
				require.True(t, printable(line.String()), "an echo must be safe to print")
				_, _ = Condition(line.Words, func(string) (string, error) { return "1", nil })
			}
		})
		line, err := Parse("GET " + Quote(text))
		require.NoError(t, err)
		require.Equal(t, text, line.Words[1].Text)
	})
}
