package coursetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAWorksheetRepeatsWithItsSeedAndHidesItsAnswers(t *testing.T) {
	for part := 1; part < len(parts); part++ {
		seen := map[string]bool{}
		for seed := range 10 {
			args := []string{"quiz", "--seed", fmt.Sprint(seed)}
			sheet := succeed(t, part, "", args...)
			answers := succeed(t, part, "", append(args, "--answers")...)
			require.Equal(t, sheet, succeed(t, part, "", args...))
			require.NotRegexp(t, `→ [^_]`, sheet)
			require.NotRegexp(t, `___|→ error|: not there`, answers)
			seen[sheet[len("# Terrace, part 1: worksheet 0"):]] = true
		}
		require.Len(t, seen, 10)
	}
}
