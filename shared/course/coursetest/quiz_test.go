package coursetest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAWorksheetRepeatsWithItsSeedAndHidesItsAnswers(t *testing.T) {
	const seeds = 10
	for part := 1; part <= lastPart; part++ {
		different := map[string]bool{}
		for n := range seeds {
			seed := strconv.Itoa(n)
			sheet := succeed(t, part, "", "quiz", "--seed", seed)
			again := succeed(t, part, "", "quiz", "--seed", seed)
			answers := succeed(t, part, "", "quiz", "--seed", seed, "--answers")

			require.Equal(t, sheet, again)
			require.NotRegexp(t, `→ [^_]`, sheet, "a blank must follow each arrow")
			require.NotRegexp(t, `___|→ error|: not there`, answers, "each blank must get a real answer")

			// The title differs anyway, since it names the seed.
			_, questions, _ := strings.Cut(sheet, "\n")
			different[questions] = true
		}
		require.Len(t, different, seeds, "each seed must give other questions")
	}
}
