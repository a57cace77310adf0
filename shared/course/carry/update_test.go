package carry_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
)

func TestAnUpdateKeepsTheNotesInABrief(t *testing.T) {
	brief := func(text string) chapters.Files {
		return chapters.Files{"steps/1a.md": []byte(text)}
	}
	move := carry.Move{IsUpdate: true, Old: brief("a\nb\nc\n"), Next: brief("A\nb\nc\n")}

	result, err := move.Make(brief("a\r\nb\r\nc\r\nmy note\r\n"))
	require.NoError(t, err)
	require.Equal(t, brief("A\nb\nc\nmy note\n"), result.Files)
}

func TestAnUpdateMindsAChangedSignatureOnlyIfItChangesItToo(t *testing.T) {
	mine := oneFile(t, "func F(n string) {}")
	move := carry.Move{IsUpdate: true, Old: oneFile(t, "func F(n int) {}"), Next: oneFile(t, "func F(n int) {}\nconst A = 1")}
	require.NoError(t, move.Check(mine))

	move.Next = oneFile(t, "func F(n int64) {}")
	require.ErrorContains(t, move.Check(mine), "the update relies on that")
}
