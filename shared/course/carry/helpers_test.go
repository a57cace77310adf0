package carry_test

import (
	"go/format"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
)

// goFile returns a formatted file of package p.
func goFile(t *testing.T, code string) []byte {
	t.Helper()
	if !strings.Contains(code, "package p") {
		code = "package p\n" + code
	}
	text, err := format.Source([]byte(code))
	require.NoError(t, err, code)
	return text
}

// oneFile returns a module with only p/a.go.
func oneFile(t *testing.T, code string) chapters.Files {
	t.Helper()
	return chapters.Files{"p/a.go": goFile(t, code)}
}

// A story is one file: as it was given, as the learner has it, and as it is given next.
type story struct {
	old  string
	mine string
	next string
}

func (s story) move(t *testing.T) carry.Move {
	t.Helper()
	return carry.Move{Step: "1b", Old: oneFile(t, s.old), Next: oneFile(t, s.next)}
}

// endsIn checks that the move is allowed and what it makes of the file. It returns the notes.
func (s story) endsIn(t *testing.T, want string) []string {
	t.Helper()
	require.NoError(t, s.move(t).Check(oneFile(t, s.mine)))
	result, err := s.move(t).Make(oneFile(t, s.mine))
	require.NoError(t, err)
	require.Equal(t, string(goFile(t, want)), string(result.Files["p/a.go"]))
	return result.Notes
}
