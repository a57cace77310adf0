package script

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzLine(f *testing.F) {
	f.Add(`T1: PUT "a b" 1 → blocked → ok (why) // more`)
	f.Add("SCAN -> a=1 \"b\"=2\r\nx + 1 >= -y")
	f.Add("GET `a")

	f.Fuzz(func(t *testing.T, text string) {
		fuzztest.Frugal(t, len(text), func() {
			requireSafeToRead(t, text)
		})

		line, err := Parse("GET " + Quote(text))
		require.NoError(t, err, "quoted text must parse")
		require.Equal(t, text, line.Words[1].Text, "quoted text must read back the same")
	})
}

func requireSafeToRead(t *testing.T, text string) {
	alwaysOne := func(string) (string, error) { return "1", nil }

	for line, err := range Lines(strings.NewReader(text)) {
		if err != nil {
			require.True(t, printable(err.Error()), "the message %q must be safe to print", err)
		}
		require.True(t, printable(line.String()), "the echo %q must be safe to print", line)
		_, _ = Condition(line.Words, alwaysOne) // It may refuse, but it must not panic.
	}
}
