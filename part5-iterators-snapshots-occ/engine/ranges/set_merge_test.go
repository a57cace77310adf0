package ranges

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAMergeLeavesNoRecentRange(t *testing.T) {
	set := Set{
		sorted: []Range{{"a", "d"}, {"m", "p"}},
		recent: []Range{{"x", "z"}, {"c", "f"}, {"b", "c"}, {"p", "q"}},
	}

	set.merge()

	require.Equal(t, []Range{{"a", "f"}, {"m", "p"}, {"p", "q"}, {"x", "z"}}, set.sorted)
	require.Empty(t, set.recent, "each query would have to go through the recent ranges")
}
