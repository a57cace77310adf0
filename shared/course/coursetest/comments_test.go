package coursetest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

var testInComment = regexp.MustCompile(`//.*\b((?:Test|Fuzz)[A-Z]\w+)`)

func TestCommentsInTheChaptersNameOnlyTestsThatExist(t *testing.T) {
	course, err := chapters.Here()
	require.NoError(t, err)
	files := readCheckout(t, course)
	known := knownNames(files)

	for name, text := range files {
		if !strings.HasPrefix(name, "part") || !strings.HasSuffix(name, ".go") {
			continue
		}
		for _, match := range testInComment.FindAllSubmatch(text, -1) {
			require.True(t, known[string(match[1])], "%s names %s, which does not exist", name, match[1])
		}
	}
}
