package quiz

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Two sheets so seldom draw the same question that no set of a test's size would show this.
func TestAQuestionThatASetHasUsedIsDrawnAgain(t *testing.T) {
	scripts := []string{"PUT a 1", "PUT a 1", "PUT a 2"}
	draw := func() (Question, error) {
		q := Question{Given: scripts[:1]}
		scripts = scripts[1:]
		return q, nil
	}

	used := map[string]bool{}
	for _, want := range []string{"PUT a 1", "PUT a 2"} {
		q, err := drawUntilEqual(draw, used)
		require.NoError(t, err)
		require.Equal(t, []string{want}, q.Given)
	}
}
